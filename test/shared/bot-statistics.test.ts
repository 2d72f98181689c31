import { expect } from 'chai';
import { meanInterval, medianOf, rateInterval } from '../../shared/bots/statistics.js';

const rounded = (interval, digits) => interval.map((value) => Number(value.toFixed(digits)));

describe("the figures of a bot's games", () => {
  it('takes the median between the middle two, in the order of numbers', () => {
    expect([[1400, 150], [9, 100, 20], [7]].map(medianOf)).to.eql([775, 20, 7]);
  });

  it("gives Wilson's interval, as in Newcombe's worked examples", () => {
    expect(rounded(rateInterval(81, 263), 4)).to.eql([0.2553, 0.3662]);
    expect(rounded(rateInterval(0, 20), 4)).to.eql([0, 0.1611]);
    expect(rounded(rateInterval(1, 29), 4)).to.eql([0.0061, 0.1718]);
    expect(rateInterval(20, 20)[1]).to.equal(1);
  });

  for (const [count, t] of [
    [2, 12.706],
    [4, 3.182],
    [6, 2.571],
    [10, 2.262],
    [100, 1.984],
  ]) {
    it(`uses Student's t of ${t} for the mean of ${count} values`, () => {
      const values = Array.from({ length: count }, (_, at) => (at % 2 === 0 ? 99 : 101));
      const [low, high] = meanInterval(values);
      expect((low + high) / 2).to.be.closeTo(100, 1e-9);
      expect((high - 100) * Math.sqrt(count - 1)).to.be.closeTo(t, 0.002 * t);
    });
  }

  it('gives no interval for one game, and none below 0 turns', () => {
    expect([meanInterval([5]), meanInterval([1, 100])[0]]).to.eql([undefined, 0]);
  });
});
