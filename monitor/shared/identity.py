"""The names under which desktops know the program."""

APP_NAME = "Intent Guardian"
APP_ID = "intent-guardian"  # the app of our windows, and the name of the desktop entry and icon
WINDOWS_APP_ID = "IntentGuardian.App"  # the AppUserModelID, which keys toasts and their settings
BUNDLE_ID = "org.intentguardian.IntentGuardian"  # on macOS
