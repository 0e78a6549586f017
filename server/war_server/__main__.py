import sys

from war_server.cli.main import main

sys.exit(main())
