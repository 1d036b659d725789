"""Read Parquet files with pyarrow, an optional dependency."""

from typing import Any

from leiju.corpus.columns import assign_column_names
from leiju.corpus.limits import Limits
from leiju.corpus.table import Table
from leiju.corpus.values import format_value
from leiju.errors import InputError
from leiju.messages import Message

_SIGNATURE = b"PAR1"
_DELTA_ENCODINGS = {"DELTA_BYTE_ARRAY", "DELTA_LENGTH_BYTE_ARRAY"}
_BATCH_ROWS = 64


def is_parquet(data: bytes) -> bool:
    """Return whether `data` starts with Parquet's signature and a binary page header."""
    return data.startswith(_SIGNATURE) and (data.endswith(_SIGNATURE) or data[4:5] == b"\x15")


def read_parquet(data: bytes, limits: Limits) -> Table:
    """Return the non-blank rows of `data`. A struct gives columns such as `user.name`."""
    try:
        import pyarrow
    except ImportError:
        raise InputError(Message("corpus-parquet-missing")) from None
    try:
        table = _load_table(data, limits)
        while any(map(pyarrow.types.is_struct, table.schema.types)):
            table = table.flatten()
        columns = assign_column_names(
            (name, _format_column(column))
            for name, column in zip(table.column_names, table.columns, strict=True)
        )
    except InputError:
        raise
    except pyarrow.ArrowException, OSError, ValueError, OverflowError:
        raise InputError(Message("corpus-damaged-parquet")) from None
    rows = zip(*columns.values(), strict=True)
    indices = [index for index, row in enumerate(rows) if any(map(str.strip, row))]
    columns = {name: [cells[index] for index in indices] for name, cells in columns.items()}
    return Table(columns, list(range(1, len(indices) + 1)))


def _load_table(data: bytes, limits: Limits) -> Any:
    """Return `data` as an Arrow table, checking each size before it is allocated."""
    import pyarrow.parquet

    file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(data))
    metadata = file.metadata
    limits.check_shape(metadata.num_rows, metadata.num_columns)
    chunks = [
        group.column(index)
        for group in map(metadata.row_group, range(metadata.num_row_groups))
        for index in range(group.num_columns)
    ]
    limits.check_limit("cells", sum(chunk.num_values for chunk in chunks))
    limits.check_unpacked_size(sum(chunk.total_uncompressed_size for chunk in chunks), len(data))
    # Dictionary and delta encodings expand without bound. Dictionaries are measured undecoded;
    # delta-encoded strings cannot be read as dictionaries, and are measured in small batches.
    delta_paths = {
        chunk.path_in_schema for chunk in chunks if _DELTA_ENCODINGS & {*chunk.encodings}
    }
    size = 0
    if delta_paths:
        for batch in file.iter_batches(_BATCH_ROWS, columns=delta_paths, use_threads=False):
            limits.check_unpacked_size(size := size + batch.nbytes, len(data))
    other_paths = {chunk.path_in_schema for chunk in chunks} - delta_paths
    file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(data), read_dictionary=other_paths)
    tables = [
        file.read_row_group(index, use_threads=False) for index in range(metadata.num_row_groups)
    ]
    table = pyarrow.concat_tables(tables) if tables else pyarrow.table({})
    size += sum(_count_decoded_bytes(chunk) for column in table for chunk in column.chunks)
    limits.check_unpacked_size(size, len(data))
    return table


def _count_decoded_bytes(array: Any) -> int:
    """Return the size of the strings in `array`, with a dictionary entry counted for each use."""
    import pyarrow.compute

    if pyarrow.types.is_dictionary(array.type):
        lengths = pyarrow.compute.binary_length(array.dictionary).take(array.indices)
        return int(pyarrow.compute.sum(lengths).as_py() or 0)
    if pyarrow.types.is_struct(array.type):
        return sum(map(_count_decoded_bytes, array.flatten()))
    return _count_decoded_bytes(array.values) if pyarrow.types.is_nested(array.type) else 0


def _format_column(column: Any) -> list[str]:
    import pyarrow

    if pyarrow.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if pyarrow.types.is_binary(column.type):
        # Hive and Impala write strings without the UTF-8 annotation. Images have no text.
        try:
            column = column.cast(pyarrow.string())
        except pyarrow.ArrowInvalid:
            return [""] * len(column)
    elif pyarrow.types.is_timestamp(column.type):  # `datetime` cannot hold nanoseconds
        column = column.cast(pyarrow.timestamp("us", column.type.tz), safe=False)
    return list(map(format_value, column.to_pylist()))
