// A full class in the spotlight: how long a control takes to reach the last student.
import { connect } from '../../../dist/client/sdk/index.js';
import { awaitOdds, startServer } from '../contenders.js';
import { calmSeed } from '../game.js';
import { atMost, column, printTable } from '../report.js';

const TURNS = 200;
const JOINING_AT_ONCE = 50;

export async function lecture({ size, rounds }) {
  const students = size(1000);
  console.log(`\nLecture: ${students} students from one address, with the limits on`);
  const server = await startServer('Mazecast', [], { hasLimits: true });
  await awaitOdds(server.url);
  // As the page connects.
  const client = connect(server.url, { timeoutMs: 60_000, keepUp: true });
  const { code, key } = await client.api.createClass('Lecture');
  const wall = await client.monitor(code, key);
  const volunteer = await client.start({ class: code, name: 'Volunteer', seed: calmSeed(TURNS) });
  await volunteer.play('f'.repeat(TURNS));
  await wall.control({
    action: 'spotlight',
    student: (await wall.untilStudent(() => true)).student,
  });
  const seats = [];
  let joined = 1;
  const keepJoining = async () => {
    while (joined < students) {
      const { student } = await client.start({ class: code, name: `Student ${joined++}` });
      seats.push(await client.watch(volunteer.id, { key: student }));
    }
  };
  await Promise.all(Array.from({ length: JOINING_AT_ONCE }, keepJoining));
  const screens = [volunteer, await client.watch(volunteer.id, { key }), ...seats];

  const reaches = async (control, test) => {
    const arrivals = screens.map((screen) => screen.waitForNext('lecture', test));
    const startedAt = performance.now();
    await Promise.all([wall.control(control), ...arrivals]);
    return performance.now() - startedAt;
  };
  const runs = [];
  for (let round = 0; round < rounds(15); round++) {
    const ask = await reaches({ action: 'ask' }, ({ question }) => question);
    const startedAt = performance.now();
    await Promise.all(seats.map((seat, index) => seat.vote(index % 3 ? 'd' : 'f')));
    const answers = performance.now() - startedAt;
    const counted = ({ question }) =>
      question?.result?.reduce((sum, { votes }) => sum + votes, 0) === seats.length;
    const reveal = await reaches({ action: 'reveal' }, counted);
    const turn = (37 * round) % TURNS;
    const rewind = await reaches(
      { action: 'rewind', turn },
      ({ rewound }) => rewound?.turn === turn,
    );
    await reaches({ action: 'go-live' }, ({ rewound }) => !rewound);
    runs.push({ ask, answers, reveal, rewind });
  }
  client.close();
  printTable(
    { 'ms until the last has it': runs },
    { ask: 'question', answers: 'all answers stored', reveal: 'reveal', rewind: 'rewind' },
  );
  for (const step of ['reveal', 'rewind'])
    atMost(`the slowest ${step}, ms`, [Math.max(...column(runs, step))], 500);
}
