from guardian.engine.tasks.thresholds import Thresholds as Thresholds
