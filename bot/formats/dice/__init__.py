"""Reads the dice notation of `/roll` and `/odds`. Other packages call only `notation.parse`."""
