export interface Sheet {
  readonly columns: readonly { heading: string; width: number; isDate: boolean }[];
  /** Batches of rows, each batch as JSON. A date is an ISO string. */
  readonly rows: readonly string[];
  /** Excel's dates have no time zone, so they are written as a clock there shows them. */
  readonly zone: string;
}

/** Text stays text in a workbook: a cell is a formula only if it is marked as one. */
export async function writeWorkbook({ columns, rows, zone }: Sheet): Promise<Uint8Array> {
  const { default: writeExcelFile } = await import('write-excel-file/node');
  // Swedish writes dates in ISO's order.
  const clock = new Intl.DateTimeFormat('sv', {
    timeZone: zone,
    dateStyle: 'short',
    timeStyle: 'short',
  });
  const dateCell = (iso: string) => ({
    value: new Date(`${clock.format(new Date(iso)).replace(' ', 'T')}Z`),
    format: 'yyyy-mm-dd hh:mm',
  });
  const body = rows
    .flatMap((batch) => JSON.parse(batch) as (string | number | null)[][])
    .map((row) =>
      row.map((cell, index) =>
        typeof cell === 'string' && columns[index]?.isDate ? dateCell(cell) : cell,
      ),
    );
  const headings = columns.map(({ heading }) => ({ value: heading, fontWeight: 'bold' as const }));
  const layout = {
    sheet: 'Results',
    stickyRowsCount: 1,
    columns: columns.map(({ width }) => ({ width })),
  };
  return writeExcelFile([headings, ...body], layout).toBuffer();
}
