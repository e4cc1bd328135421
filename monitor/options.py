from monitor.platforms import WatchOptions as WatchOptions
