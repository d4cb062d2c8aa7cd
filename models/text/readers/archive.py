"""The XML files inside a .docx or an .odt."""

from xml.etree.ElementTree import XMLParser
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from models.errors import ForewordError
from models.text.readers.open_file import OpenFile, check_bytes
from models.text.readers.walker import Walker

FEED_BYTES = 1 << 20  # the parser can be stopped at a limit only between two feeds
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # of the container that Word puts a locked document in


class Archive:
    """A zip file, of which only so much is ever unpacked. Its pictures never are."""

    def __init__(self, source: OpenFile) -> None:
        if source.raw.read(len(_OLE_SIGNATURE)) == _OLE_SIGNATURE:
            raise ForewordError(f"{source.name}: locked with a password, or in the old .doc format")
        self._name = source.name
        self._zip = ZipFile(source.raw)
        self._unpacked = 0

    def has(self, member: str) -> bool:
        """Whether the archive holds a file of this name."""
        try:
            self._zip.getinfo(member)
        except KeyError:
            return False
        return True

    def walk(self, member: str, walker: Walker) -> None:
        """Take `walker` through one XML file."""
        entry = self._zip.getinfo(member)
        self._unpacked += entry.file_size
        check_bytes(self._unpacked, self._name)
        # Both formats allow only these, and `zipfile` puts no bound on what the others unpack to.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile(member)
        parser = XMLParser(target=walker)
        with self._zip.open(entry) as file:
            while xml := file.read(FEED_BYTES):
                if b"<!ENTITY" in xml:  # no word processor defines one, and it can grow vastly
                    raise BadZipFile(member)
                parser.feed(xml)
        parser.close()
