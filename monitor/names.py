from monitor.shared.identity import APP_ID

OWN_APP = APP_ID
