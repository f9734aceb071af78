"""Actions, which are whatever rolls dice or deals a wound: their record, and performing one."""
