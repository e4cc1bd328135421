"""Runs before PyInstaller's hooks, which would add megabytes to the browser's host."""

import sys

if sys.argv[1:2] == ["browser-host"]:
    from stepping_aside import is_upgrading

    from guardian.system import browser_host

    sys.exit(0 if is_upgrading() else browser_host.main())
