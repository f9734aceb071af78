"""Turns results into embeds and components, escaped and within Discord's sizes."""
