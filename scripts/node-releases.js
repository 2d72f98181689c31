// Node's calendar: since version 24, of 2025, a new LTS begins each October, and is kept up for 30 months.

export const majorOf = (version) => Number.parseInt(version, 10);

/** The last release of each major version, the newest first. */
export function newestOfEachLine(versions) {
  const sorted = versions
    .filter((version) => /^\d+\.\d+\.\d+$/.test(version))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  return sorted.filter((version, at) => majorOf(version) !== majorOf(sorted[at - 1]));
}

/** The year in which a major version becomes an LTS. From 26 on, its number is that year's. */
const ltsYearOf = (major) => (major >= 26 ? 2000 + major : 2013 + major / 2);

/** Gives a warning once a later LTS is out, and throws once this one is past its end of life. */
export function judgeAge(major, today) {
  const year = ltsYearOf(major);
  const newest = `The newest LTS that conda-forge offers here is Node ${major}`;
  if (today >= new Date(`${year + 3}-05-01`))
    throw new Error(`${newest}, whose life ended in April ${year + 3}.`);
  if (today >= new Date(`${year + 1}-11-01`))
    return `Warning: ${newest}, though a later one was due in October ${year + 1}.`;
  return undefined;
}
