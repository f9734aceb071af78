"""Reads and writes what people type and upload: names, dice, sheets and rulesets."""
