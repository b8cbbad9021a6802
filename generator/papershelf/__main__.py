from papershelf.cli import main

raise SystemExit(main())
