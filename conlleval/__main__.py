import sys

from conlleval.cli import main

sys.exit(main())
