"""``python -m theano_cwrnn``"""

from theano_cwrnn.cli.main import main

if __name__ == "__main__":
    main()
