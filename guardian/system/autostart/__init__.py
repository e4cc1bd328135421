"""Starting at login, by the means of this system."""

import sys

if sys.platform == "win32":
    from guardian.system.autostart.run_key import is_on, turn_off, turn_on
elif sys.platform == "darwin":
    from guardian.system.autostart.launch_agent import is_on, turn_off, turn_on
else:
    from guardian.system.autostart.xdg_entry import is_on, turn_off, turn_on

__all__ = ["is_on", "turn_off", "turn_on"]
