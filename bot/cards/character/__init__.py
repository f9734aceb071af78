"""A character's sheet, and the forms and menus that make one."""
