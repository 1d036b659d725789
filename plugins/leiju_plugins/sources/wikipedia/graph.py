"""Build the in-link lists and anchor text counts from the links of all batches."""

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Sparse
from leiju.knowledge.wiki import NameOrigin
from leiju.toolkit.algorithms import Ragged, compute_offsets
from leiju_plugins.sources.wikipedia.names import NameIndexBuilder
from leiju_plugins.sources.wikipedia.page_index import PageIndex


def link_pages(page_index: PageIndex, names: NameIndexBuilder) -> tuple[Ragged, Ragged]:
    """Return each page's in-links and mutual links, and add the anchor texts to `names`."""
    outgoing = _build_out_link_matrix(page_index, names)
    incoming = outgoing.T.tocsr()
    return _to_ragged(incoming), _to_ragged(incoming.multiply(outgoing))


def _build_out_link_matrix(page_index: PageIndex, names: NameIndexBuilder) -> Sparse:
    unpiped_counts = np.zeros(len(page_index), np.int64)
    lengths, targets, pages = [], [], []
    for batch, sources in page_index.iter_batches():
        links = batch.pop_links()
        records = np.repeat(np.arange(len(sources)), links.counts)
        linked_pages = page_index.title_index.find_pages(links.target_keys)
        articles = page_index.redirect_targets[linked_pages]
        keep_mask = (articles >= 0) & (sources[records] >= 0) & (sources[records] != articles)
        is_piped = links.anchor_keys != 0
        np.add.at(unpiped_counts, linked_pages[keep_mask & ~is_piped], 1)
        names.add_entries(links.anchor_keys[keep_mask], articles[keep_mask], NameOrigin.ANCHOR, 1)
        rows = Ragged.from_unique_pairs(records[keep_mask], articles[keep_mask], len(sources))
        lengths.append(np.diff(rows.offsets))
        targets.append(rows.values)
        pages.append(sources)
    unpiped_pages = np.flatnonzero(unpiped_counts)
    names.add_entries(
        page_index.name_keys[unpiped_pages],
        page_index.redirect_targets[unpiped_pages],
        NameOrigin.ANCHOR,
        unpiped_counts[unpiped_pages],
    )
    offsets, columns = compute_offsets(np.concatenate(lengths)), np.concatenate(targets)
    del targets
    record_matrix = sparse.csr_array(
        # With 64-bit offsets, SciPy would also convert `columns` to 64 bits, doubling its
        # size.
        (np.ones(len(columns), bool), columns, offsets.astype(np.int32)),
        shape=(len(offsets) - 1, len(page_index)),
    )
    return record_matrix[np.argsort(np.concatenate(pages))[-len(page_index) :]]


def _to_ragged(matrix: Sparse) -> Ragged:
    return Ragged(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32))
