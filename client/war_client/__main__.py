import sys

from war_client.cli import main

sys.exit(main())
