import fc from 'fast-check'
import { expect, test } from 'vitest'
import { convert } from '../../src/features/trackers/units.ts'
import { found, readDays } from './reading.ts'

test.each([
  [['bedtime:: 23:30', 'bedtime:: 00:30'], { type: 'clock', mean: 0, min: 23.5, max: 0.5, total: null }],
  [['bedtime:: 11:30', 'bedtime:: 12:30', 'bedtime:: 1:30'], { mean: 0.5 }],
  [['bedtime:: 23.30', 'bedtime:: midnight', 'bedtime:: 11:00'], { mean: 23.5 }],
  [['fast:: 1 day 12 hours', 'fast:: 12h', 'fast:: 12h'], { mean: 20 }],
  [['#melatonin:1/2', '#melatonin:1'], { type: 'amount', total: 1.5 }],
  [['#run:1,500km', '#run:2.5km'], { total: 4 }],
  [['bed:: 11:30 pm'], { type: 'clock', mean: 23.5 }],
  [['x:: 6:45am'], { mean: 6.75 }],
  [['#lights:11pm'], { mean: 23, unit: null }],
  [['x:: 12:15 a.m.', 'x:: 11.45pm'], { mean: 0 }],
  [['sleep:: 7 hours 30 minutes'], { mean: 7.5, unit: 'h' }],
  [['#piano:1hr15m'], { mean: 1.25, unit: 'h' }],
  [['#ride:1:02:30'], { mean: 1.0417, unit: 'h' }],
  [['flown:: 136:30'], { mean: 136.5, unit: 'h' }],
  [['#sleep:23:30-07:00', 'sleep:: 11pm to 6:30am'], { mean: 7.5, unit: 'h', total: null }],
  [['#ibuprofen:2x400mg'], { type: 'dose', mean: 800, unit: 'mg' }],
  [['#anxiety:7/10 and later #anxiety:6/10'], { type: 'score', mean: 6.5, unit: '/10', total: null }],
  [['#weight:75kg and later #weight:74kg'], { mean: 74, total: null }],
  [['#run:5km #run:500m', '#run:3km'], { total: 8.5 }],
  [
    ['steps:: 10 000', 'steps:: 10\u00a0000', 'steps:: 10\u202f000', "#steps:10'000", '#steps:10 000'],
    { min: 10000, max: 10000 },
  ],
  [['spent:: 1.234,5', 'spent:: 1,234.5'], { min: 1234.5, max: 1234.5 }],
  [['x:: ۷', '#x:७', '#x:７'], { days: 3, min: 7, max: 7 }],
  [['steps:: 10.000', 'steps:: 8000'], { mean: 9000 }],
  [['#steps:5k', '#steps:7000'], { mean: 6000 }],
  [['#run:5k', '#run:7km'], { mean: 6, unit: 'km' }],
  [['#yoga:15m', '#yoga:25min'], { mean: 20, unit: 'min' }],
  [['#swim:500m', '#swim:1km'], { total: 1.5, unit: 'km' }],
  [['bp:: 120/80', 'bp:: 130/85'], { type: 'pair', mean: 125, second: { mean: 82.5 } }],
  [['focus:: 3/5'], { type: 'score', mean: 3, unit: '/5' }],
  [['Stress:: Moderato 3/5'], { name: 'stress', mean: 3, unit: '/5' }],
  [['Sleep Time:: 8'], { name: 'sleep-time', mean: 8 }],
  [['A day of [Deep Work:: 2] at last'], { name: 'deep-work', mean: 2 }],
  [['**pages**:: 12'], { name: 'pages', mean: 12 }],
  [['---\nhabits:\n  run: 3\n---\n'], { name: 'habits.run', mean: 3 }],
  [
    ['yoga:: yes', 'yoga:: no', '---\nyoga: true\n---\n', '---\nyoga: false\n---\n'],
    { type: 'done', days: 2, mean: 0.5 },
  ],
  [['- [ ] #run', '- [x] #run'], { days: 1, not_done: 1 }],
  [['- [ ] swim #laps:20', '#laps:10'], { name: 'laps', days: 1, mean: 10, total: 10 }],
  [
    ['- [x] Meditate', '- [ ] Meditate', '- [x] meditate', '- [X] Meditate'],
    { name: 'meditate', kind: 'task', days: 3 },
  ],
  [['💧:: 3'], { name: '💧', mean: 3 }],
  [['#weight:100lb', '#weight:50kg', '#weight:50kg'], { min: 45.3592 }],
  [['weight:: 11st 4lb', 'weight:: 160 lbs', 'weight:: 160 pounds'], { min: 158, unit: 'lb' }],
  [['#temp:37.2C', '#temp:37.6°C', '#temp:98.6 F'], { unit: '°c', min: 37, max: 37.6, total: null }],
  [['temp:: 37 C', 'temp:: 98.6 Fahrenheit', '#temp:98.6 degrees F at noon'], { mean: 98.6 }],
  [['#rice:2c', '#rice:1c'], { unit: 'c', total: 3 }],
  [['I wrote "#coffee:1" and left', 'She said "one more #coffee:2"', '"Go" #coffee:3 "now"'], { total: 6 }],
  [['#run', '#run:5km', '#run', '#run:7km'], { days: 4, mean: 6, mean_of: 2 }],
  [['with @robin', 'met [[Robin]]', '#Robin called', 'read [[Dune]]'], { name: '@robin', kind: 'person', days: 3 }],
])('reads %j', (texts, expected) => {
  const { summaries, unread } = readDays(texts)
  expect({ summaries, unread }).toMatchObject({ summaries: [expected], unread: [] })
})

test.each([
  [['#sleep:7h', '#sleep:8h', '#sleep:450'], 7.5],
  [['#temp:37C', '#temp:37C', '#temp:98.6F', '#temp:99'], 37],
  [['steps:: 10.000'], null],
  [['#walk:5k'], null],
  [['#run:1,500km'], null],
  [['#fast:16:8'], null],
  [['#lift:5x5@100kg'], null],
  [['#wave:-0.7/-0.8'], null],
  [['sleep:: about 7h'], null],
  [['weight:: 74', 'weight:: 75', 'weight:: 76', 'weight:: 745'], 75],
  [['sleep:: 420', 'sleep:: 480', 'sleep:: 7'], 450],
  [['wake:: 6:30pm', 'wake:: 6:30'], 18.5],
  [['#yoga:15m'], null],
  [['#pages:10', '#pages:10-20'], 10],
  [['#pages:10', 'pages:: 3 or 4'], 10],
  [['#pages:10', 'pages:: a few'], 10],
  [['#sleep:7h', '#sleep: 8h'], 7],
  [['#pain:3/10', '#pain:5/10', '#pain:4/5'], 4],
  [['bp:: 120/80', 'bp:: 120/80/60'], 120],
])('reports the last of %j, and leaves it out of the mean', (texts, mean) => {
  const { first, unread } = readDays(texts)
  expect(first.mean).toBe(mean)
  expect(unread).toMatchObject([{ line: 1, text: texts.at(-1), fix: expect.stringMatching(/^etrace /) }])
})

test.each([
  ['steps:: 10.000', { unit: 'steps' }, 10000],
  ['steps:: 5k', { unit: 'km' }, 5],
  ['steps:: 5k', { unit: 'count' }, 5000],
  ['steps:: 15m', { unit: 'min' }, 15],
  ['steps:: 15m', { type: 'duration' }, 15],
  ['steps:: 7:30', { type: 'clock' }, 7.5],
  ['#steps:2 #steps:4', { per_day: 'mean' }, 3],
  ['#steps:2 #paces:4', { aliases: ['Paces'] }, 6],
])('settles %j by the settings %j', (text, steps, value) => {
  expect(readDays([text], { steps })).toMatchObject({ values: [value], unread: [] })
})

test('names are whole in any script', () => {
  expect(found('#🧘 #tea🍵 #نرم\u200cافزار #👩\u200d💻')).toEqual(['#🧘', '#tea🍵', '#نرم\u200cافزار', '#👩\u200d💻'])
})

test.each([
  '%% #smoke %%',
  '[tea with @Family #cake](https://example.org)',
  '- a block\n  background-color:: #49767b\n  done:: 1614350275750',
  '---\nsr-ease: 250\nsr-interval: 3\npublish: true\n---\n',
  '- [x] Call the bank',
  '- [ ] #run with @robin',
  'Read [[Dune]]',
])('finds no tracker in %j', (text) => expect(readDays([text])).toMatchObject({ summaries: [], unread: [] }))

test('a pound is 453.59237 g', () => expect(convert(1, 'lb', 'g')).toBe(453.59237))

const two = (number) => String(number).padStart(2, '0')
const PLACES = [
  (value) => `Then #x:${value}, and home.`,
  (value) => `x:: ${value}`,
  (value) => `A [x:: ${value}] day`,
  (value) => `---\nx: ${value}\n---\n`,
]

function readsBack(arbitrary) {
  const property = fc.property(arbitrary, ({ spellings, value, beside }) => {
    for (const text of spellings.flatMap((spelling) => PLACES.map((place) => place(spelling)))) {
      const { values, unread } = readDays([`x:: ${beside}`, `x:: ${beside}`, text])
      expect(unread, text).toEqual([])
      expect(values[2], text).toBeCloseTo(value, 3)
    }
  })
  fc.assert(property, { seed: 16, numRuns: 25 })
}

const hourAndMinute = (min, max) => fc.tuple(fc.integer({ min, max }), fc.integer({ min: 0, max: 59 }))

test('a duration reads back the same in every spelling', () =>
  readsBack(
    hourAndMinute(1, 11).map(([h, m]) => ({
      value: h + m / 60,
      beside: '5h',
      spellings: [
        `${h}h${two(m)}`,
        `${h}hr${m}m`,
        `${h} hours ${m} minutes`,
        `${h}h ${m}min`,
        `${h}:${two(m)}`,
        `${h}:${two(m)}:00`,
        `${h * 60 + m}min`,
        `23:00-${two(h - 1)}:${two(m)}`,
        `${h}小时${m}分钟`,
      ],
    })),
  ))

test('a time of day reads back the same in every spelling', () =>
  readsBack(
    hourAndMinute(0, 23).map(([h, m]) => {
      const [twelve, half] = [`${h % 12 || 12}:${two(m)}`, h < 12 ? 'am' : 'pm']
      return {
        value: h + m / 60,
        beside: twelve + half,
        spellings: [`${two(h)}:${two(m)}`, twelve + half, `${twelve} ${half.toUpperCase()}`, `${twelve} ${half[0]}.m.`],
      }
    }),
  ))

test('a number reads back the same as each country writes it', () =>
  readsBack(
    fc.tuple(fc.integer({ min: 1000, max: 9_999_999 }), fc.constantFrom(0, 0.5, 0.25)).map(([whole, part]) => ({
      value: whole + part,
      beside: whole,
      spellings: ['en', 'de', 'fr', 'de-CH', 'en-IN', 'fa', 'ar-EG', 'ru'].map((locale) =>
        (whole + part).toLocaleString(locale),
      ),
    })),
  ))
