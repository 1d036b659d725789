// The records that are selected for a move: some of those listed, or all that match the filter.

import { formatMessage } from "./common/messages.js";

export class RowSelection {
  #rowsByKey = new Map();
  /** The response and the filter of the listing whose matches are all selected, or null. */
  allMatches = null;

  get count() {
    return this.allMatches?.listing.total ?? this.#rowsByKey.size;
  }

  /** The number of records that a move takes: those selected, and the others with their texts. */
  get countWithCopies() {
    if (this.allMatches) return this.allMatches.listing.total_with_copies;
    const copiesByTextId = new Map(this.rows.map((row) => [row.text_id, row.copies]));
    return [...copiesByTextId.values()].reduce((sum, copies) => sum + copies, 0);
  }

  get rows() {
    return [...this.#rowsByKey.values()];
  }

  hasRow(row) {
    return this.allMatches !== null || this.#rowsByKey.has(getRowKey(row));
  }

  setRows(rows, isSelected) {
    for (const row of rows) {
      if (isSelected) this.#rowsByKey.set(getRowKey(row), row);
      else this.#rowsByKey.delete(getRowKey(row));
    }
    return this;
  }

  clear() {
    this.#rowsByKey.clear();
    this.allMatches = null;
  }

  /** Return the fields of a `move` edit that identify the records. */
  toEditFields() {
    if (this.allMatches) return { matching: this.allMatches.filter };
    return { rows: this.rows.map(({ row, clause }) => (clause ? [row, clause] : row)) };
  }
}

/** Format a number of records with their unit: rows, or clauses. */
export function formatRecordCount(run, count) {
  return formatMessage(run.summary.clauses ? "clauses.count" : "rows.count", { count });
}

function getRowKey({ row, clause }) {
  return `${row}/${clause}`;
}
