# `make help` lists the targets. Each one builds the environment that it needs.

BACKEND ?= pytensor
ifeq ($(BACKEND),pytensor)
VENV ?= .venv
PYTHON_VERSIONS = 3.14 3.13 3.12 3.11
else ifeq ($(BACKEND),theano)
VENV ?= .venv-theano
PYTHON_VERSIONS = 3.10
else
$(error BACKEND is "$(BACKEND)", but must be pytensor or theano)
endif

ifneq ($(wildcard ../shared/data),)
CWRNN_DATA ?= $(abspath ../shared/data)
export CWRNN_DATA
endif

BIN = $(VENV)/bin
READY = $(VENV)/.ready

# Values reach the scripts through the environment, so that any folder name stays one word.
export MODELS MEDIA ENCODING SEEDS EPOCHS TRIALS FOLD JOBS OUT DEVICE SCHEDULER CONLLEVAL_PL
option = $(if $(value $2),--$1 "$$$2")
PLACE = $(call option,device,DEVICE) $(call option,scheduler,SCHEDULER)
OPTIONS = $(strip $(call option,seeds,SEEDS) $(call option,epochs,EPOCHS) \
	$(call option,trials,TRIALS) $(call option,fold,FOLD) $(call option,jobs,JOBS) \
	$(call option,out,OUT) $(PLACE))

# JAX and Dask are installed only once something asks for them.
EXTRAS = $(if $(filter jax-cpu JAX-CPU,$(value DEVICE)),jax) \
	$(if $(filter gpu GPU,$(value DEVICE)),gpu) $(if $(value SCHEDULER),cluster)
EQUIPPED = $(READY) $(addprefix $(READY)-,$(EXTRAS))

.PHONY: help setup test lint docs demo study report bench bench-device bench-few-examples lock reproduce

help:
	@echo 'make reproduce-NAME  train, and print ours beside the published. `make reproduce` lists the names'
	@echo '                     [SEEDS=3] [EPOCHS=100] [TRIALS=N] [FOLD=0] [JOBS=N] [OUT=folder]'
	@echo '                     [DEVICE=gpu or jax-cpu] [SCHEDULER=address of a Dask scheduler]'
	@echo '                     table-5.10 takes [MODELS=a,b]'
	@echo '                     vukotic has SEEDS=5 and EPOCHS=12, and takes [MEDIA=folder] [ENCODING=latin-1]'
	@echo 'make demo            Table 5.9 on a small synthetic corpus, offline'
	@echo 'make report          one HTML page of the committed study, with no training'
	@echo 'make study           run the whole study again, into results/  [PARTS=...]'
	@echo 'make bench           time us beside CRFsuite, JAX, PyTorch and Theano  [CONLLEVAL_PL=path] [BENCH=options]'
	@echo 'make bench-device    check and time DEVICE=gpu or jax-cpu  [BENCH=options]'
	@echo 'make bench-few-examples    fine-tune and time the transformer of reproduce-few-examples'
	@echo 'make docs            the manual and the API reference, as HTML in build/docs'
	@echo 'make setup, test, lint, lock'
	@echo 'BACKEND=theano runs any of them on Theano 1.0.5.'

setup: $(EQUIPPED)

$(READY): requirements.lock pyproject.toml
	@test -x $(BIN)/pip || { \
		python="$(PYTHON)"; python=$${python:-$$(sh scripts/find-python $(PYTHON_VERSIONS))} && \
		echo "Building $(VENV) with $$("$$python" -V)." && "$$python" -m venv $(VENV); }
	@echo 'Installing the locked versions into $(VENV). This takes a minute or two.'
	@$(BIN)/pip install --quiet --constraint requirements.lock --editable '.[test,lint]'
	@touch $@

$(READY)-%: $(READY)
	@echo 'Installing the $* extra into $(VENV).'
	@$(BIN)/pip install --quiet --constraint requirements.lock --editable '.[$*]'
	@touch $@

reproduce: $(READY)
	@$(BIN)/python -m theano_cwrnn reproduce --help

reproduce-%: $(EQUIPPED)
	@$(BIN)/python -m theano_cwrnn reproduce $* $(OPTIONS)

reproduce-corpora reproduce-noise: $(READY)-crfsuite
reproduce-few-examples: $(READY)-crfsuite $(READY)-pretrained
reproduce-table-5.10: OPTIONS += $(call option,models,MODELS)
reproduce-vukotic: OPTIONS += $(call option,media,MEDIA) $(call option,encoding,ENCODING)

demo: $(EQUIPPED)
	@$(BIN)/python experiments/table_5_9.py --data demo --seeds 1 --epochs 10 $(OPTIONS)

study: $(EQUIPPED) $(READY)-crfsuite $(READY)-pretrained
	@$(BIN)/python experiments/study.py $(PARTS) $(call option,jobs,JOBS) $(PLACE)

report: $(READY)
	@$(BIN)/python experiments/report.py $(call option,out,OUT)

# Theano compiles under one lock, so a second test process would only wait.
test: $(READY)-export $(READY)-jax $(READY)-cluster $(READY)-crfsuite $(READY)-pretrained
	$(BIN)/pytest $(if $(filter pytensor,$(BACKEND)),--numprocesses auto --dist loadfile) $(TESTS)

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# A fresh build each time, as an incremental one repeats no warning.
docs: $(READY)-docs
	$(BIN)/sphinx-build --quiet --fresh-env --fail-on-warning --conf-dir docs . build/docs
	@echo 'Open build/docs/README.html.'

.venv-bench/.peers: benchmarks/requirements.txt
	@$(MAKE) setup BACKEND=pytensor VENV=.venv-bench PYTHON= PYTHON_VERSIONS=3.11
	.venv-bench/bin/pip install --quiet --requirement $<
	@touch $@

bench: $(READY)-export .venv-bench/.peers
	@$(MAKE) --no-print-directory setup BACKEND=theano VENV=.venv-theano PYTHON=
	@$(BIN)/python -m benchmarks --peers .venv-bench/bin/python --theano .venv-theano/bin/python \
		$(call option,perl,CONLLEVAL_PL) $(call option,out,OUT) $(BENCH)

bench-few-examples: .venv-bench/.peers
	@.venv-bench/bin/python -m benchmarks.few_examples
	@OMP_NUM_THREADS=1 ORT_DISABLE_TELEMETRY=1 .venv-bench/bin/python -m benchmarks.pretrained_speed

bench-device: $(EQUIPPED)
	@$(BIN)/python -m benchmarks.device $(call option,device,DEVICE) $(BENCH)

# Needs uv. One file serves every Python, through markers.
lock:
	uv pip compile --quiet --universal --all-extras --no-header --no-annotate \
		--python "$$(sh scripts/find-python 3.10)" pyproject.toml --output-file requirements.lock
