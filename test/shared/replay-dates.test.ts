import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { parseReplay } from '../../shared/index.js';

const SAVED = JSON.parse(readFileSync('test/fixtures/v1/dragon-won.json', 'utf8'));
const read = (startedAt) => parseReplay(JSON.stringify({ ...SAVED, startedAt }));

describe("a replay's date", () => {
  it('may have any offset or none, in the spellings of the usual libraries', () => {
    const offsets = ['Z', 'z', '+00:00', '-00:00', '+05:45', '-0800', '+14', ''];
    for (const time of ['T09:30:00', 'T09:30:00.123456789', 'T09:30', ' 09:30:00'])
      for (const date of offsets.map((offset) => `2025-09-01${time}${offset}`))
        expect(read(date).value?.startedAt, date).to.equal(date);
  });

  it('is refused by name if it is no date', () => {
    const times = ['+24:00', '+01:60', '+1', 'Z+01:00'].map((end) => `2025-09-01T09:30:00${end}`);
    for (const date of [...times, '2025-02-30T09:30:00Z', '2025-09-01', 'yesterday', ''])
      expect(read(date).message, date).to.contain('"startedAt": expected a date and a time');
  });
});
