"""Rolls that change no sheet: `/roll`, `/oppose`, `/check` and macros."""
