/**
 * A table that also lines up as plain text: names in the first column, figures in the others.
 * @param {string[]} headings
 * @param {string[][]} rows
 */
export function markdownTable(headings, rows) {
  const widths = headings.map((heading, column) => Math.max(heading.length, ...rows.map((row) => row[column].length)));
  const rule = widths.map((width, column) => (column === 0 ? '-' : ':').padStart(width, '-'));
  /** @type {(cell: string, column: number) => string} */
  const align = (cell, column) => (column === 0 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]));
  return [headings, rule, ...rows].map((cells) => `| ${cells.map(align).join(' | ')} |`).join('\n');
}
