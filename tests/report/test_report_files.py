import csv
import io
import re

from theano_cwrnn.lab.report.export import as_csv, as_latex, as_rst
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.table import Table
from theano_cwrnn.lab.trials.records import Record
from theano_cwrnn.studies import write_report


def one_row(*cells):
    return Table("Title", ["Column"] * len(cells), [cells])


def test_a_study_becomes_one_self_contained_page_and_its_tables(study, tmp_path):
    write_report(study(lambda row: 93 if row == "cwrnn" else 94), tmp_path)
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert set(re.findall(r'(?:src|href)="(#|\w+)', page)) == {"#", "data"}
    assert "B-&lt;script&gt;" in page
    assert "<script" not in page
    with (tmp_path / "tables" / "table_5_11.csv").open(encoding="utf-8-sig") as file:
        elman = next(csv.DictReader(file))
    assert (elman["Published gain"], elman["Our gain"]) == ("+0.25", "-1.00")
    assert (tmp_path / "scores.png").stat().st_size < 100_000


def test_with_no_results_nothing_is_judged(tmp_path):
    verdicts = write_report(Results(tmp_path), tmp_path)
    assert {verdict for _, verdict, _ in verdicts.rows} == {"not run"}


def test_a_model_whose_every_run_diverged_is_named_and_not_judged(study, tmp_path):
    results = study(lambda _: 94)
    for part in ("search", "seeds"):
        runs = results.read(part)
        runs["cwrnn"] = [
            Record(run.settings, "", "", "atis", status="diverged") for run in runs["cwrnn"]
        ]
        results.write(part, runs, "", detail=True)
    verdicts = {claim: verdict for claim, verdict, _ in write_report(results, tmp_path).rows}
    assert verdicts["CW-RNN scores 95.23"] == verdicts["CW-RNN beats Elman RNN"] == "not run"
    assert "Left out: cwrnn, seed 1001" in (tmp_path / "index.html").read_text(encoding="utf-8")


def test_a_spreadsheet_gets_numbers_as_numbers_and_formulas_as_text():
    numbers, formulas = ["-0.25", "+1,200", "-1e-05"], ["=1+1", "@A1", "-2+3", "\t=A1"]
    _, row = csv.reader(io.StringIO(as_csv(one_row(*numbers, *formulas))))
    assert row == numbers + [f"'{formula}" for formula in formulas]


def test_latex_and_rst_markup_is_escaped():
    latex = as_latex(one_row("[a_b]", r"5% & \x", "<1 ± 2"))
    assert r"{[}a\_b] & 5\% \& \textbackslash{}x & $<$1 $\pm$ 2 \\" in latex
    rst = as_rst(one_row("*a_ `b`", "- item", "-0.25"))
    assert rst.splitlines()[-3:] == [r"   * - \*a\_ \`b\`", r"     - \- item", "     - -0.25"]
