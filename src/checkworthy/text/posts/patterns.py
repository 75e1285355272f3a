"""The parts of a post that are not prose, as regular expressions to be combined."""

URL = r"(?i:https?://|\bwww\.|\bpic\.twitter\.com/)\S+"
MENTION = r"(?<![\w@])@\w+"
EMOTICON = r"(?:[:;=][-'^]?(?:\)+|\(+|D+|[\]\[Pp/|*])|</?3+|\^_*\^|-_+-)(?!\w)"
