"""A whole campaign as one JSON file, for moving it between servers."""

from bot.formats.campaigns.archive import Prepared, write_campaign
from bot.formats.campaigns.numbering import renumbered
from bot.formats.campaigns.reading import Unpacked, read_campaign

__all__ = ["Prepared", "Unpacked", "read_campaign", "renumbered", "write_campaign"]
