"""Time and memory to read a generated MeSH descriptor file of the real size.

The baseline parses the whole file into a tree with the standard library, and extracts nothing.
"""

import argparse
import multiprocessing
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import psutil

from lncgraph.ingest.read import read_sources

_QUALIFIER = """
   <AllowableQualifier>
    <QualifierReferredTo>
     <QualifierUI>Q000001</QualifierUI>
     <QualifierName>
      <String>some qualifier</String>
     </QualifierName>
    </QualifierReferredTo>
    <Abbreviation>SQ</Abbreviation>
   </AllowableQualifier>"""
_TERM = """
     <Term ConceptPreferredTermYN="N" IsPermutedTermYN="N" LexicalTag="NON" RecordPreferredTermYN="N">
      <TermUI>T{number:06}</TermUI>
      <String>Synonym {index} of {number}</String>
      <DateCreated><Year>1999</Year><Month>01</Month><Day>01</Day></DateCreated>
      <ThesaurusIDlist><ThesaurusID>NLM (1999)</ThesaurusID></ThesaurusIDlist>
     </Term>"""
_RECORD = """<DescriptorRecord DescriptorClass="1">
  <DescriptorUI>D{number:06}</DescriptorUI>
  <DescriptorName><String>Heading {number}</String></DescriptorName>
  <AllowableQualifiersList>{qualifiers}</AllowableQualifiersList>
  <TreeNumberList><TreeNumber>{branch}04.{number:06}</TreeNumber></TreeNumberList>
  <ConceptList><Concept PreferredConceptYN="Y"><TermList>{terms}</TermList></Concept></ConceptList>
</DescriptorRecord>
"""


def write_descriptors(path: Path, megabytes: float) -> None:
    """Write records of about 10 kB, a sixth of them diseases, as in the real file."""
    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0"?>\n<DescriptorRecordSet LanguageCode="eng">\n')
        number = size = 0
        while size < megabytes * 1e6:
            terms = "".join(_TERM.format(number=number, index=index) for index in range(9))
            branch = "D" if number % 6 else "C"
            size += file.write(
                _RECORD.format(number=number, qualifiers=_QUALIFIER * 25, branch=branch, terms=terms)
            )
            number += 1
        file.write("</DescriptorRecordSet>\n")


def _measure(read: Callable[..., object], argument: object) -> tuple[float, float]:
    """Return the CPU seconds of a call, and the most megabytes that the process held meanwhile."""
    process, done, sizes = psutil.Process(), threading.Event(), []

    def watch() -> None:
        while not done.wait(0.02):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch).start()
    start = time.process_time()
    try:
        read(argument)
    finally:
        done.set()
    return time.process_time() - start, max(sizes, default=process.memory_info().rss) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=300)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "desc.xml"
        write_descriptors(path, parser.parse_args().megabytes)
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            ours = pool.apply(_measure, (read_sources, [path]))
            baseline = pool.apply(_measure, (ElementTree.parse, path))
    for name, (seconds, megabytes) in {"lncgraph": ours, "ElementTree.parse": baseline}.items():
        print(f"{name:18} {seconds:5.1f} CPU s {megabytes:6.0f} MB")
    print(f"{baseline[0] / ours[0]:.1f} times as fast, in 1/{baseline[1] / ours[1]:.0f} of the memory")


if __name__ == "__main__":
    main()
