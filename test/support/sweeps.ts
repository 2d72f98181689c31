/** For a test that is repeated over many inputs: `npm test` runs a sample, and `npm run test:long` the sweep. */
export const sampleAndSweep = (sample, ...sweep) => [
  [sample, ''],
  ...sweep.map((each) => [each, ' @long']),
];

/** Windows to try a layout in. The narrowest is where things stick out first. */
export const WINDOWS = sampleAndSweep([320, 568], [844, 390], [640, 360], [1920, 1080]);
