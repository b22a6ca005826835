import { expect, test } from 'vitest'
import { found, readDays } from './reading.ts'

test.each([
  [['bedtime:: 23:30', 'bedtime:: 24:30', 'bedtime:: 25:00', 'bedtime:: 23h'], { type: 'clock', mean: 0 }],
  [['bedtime:: 23:30', 'bedtime:: 00:30', 'bedtime:: 8h'], { type: 'clock', mean: 0 }],
  [['asleep:: 23:30', 'asleep:: 00:30', 'asleep:: 00:45', 'asleep:: 01:15'], { type: 'clock', mean: 0.5 }],
  [['yoga:: yes', 'yoga:: 1', 'yoga:: 0', 'yoga:: nope'], { type: 'done', days: 2, mean: 0.5 }],
  [['#bodyweight:74 #bodyweight:75'], { mean: 75 }],
  [['#headache:3 #headache:5'], { mean: 4 }],
  [['#inhaler:2 puffs'], { type: 'dose', unit: 'puffs' }],
  [['- DONE Meditate', '- TODO Meditate', '- DONE [#A] Meditate'], { name: 'meditate', days: 2, not_done: 1 }],
  [
    ['- [x] Meditate 10 min', '- [x] Meditate (15 min)', '- [ ] Meditate 5 min', '- [x] Meditate for 20 minutes'],
    { name: 'meditate', days: 3, not_done: 1, total: 45, unit: 'min' },
  ],
  [['- [x] Omega 3', '- [x] Omega 3', '- [x] Omega 3'], { name: 'omega-3', days: 3 }],
  [['- [x] 10 min walk', '- [x] 1h walk', '- [x] Walk 20 min'], { name: 'walk', total: 90 }],
  [['seen:: 3 birds', 'seen:: 5'], { mean: 4 }],
  [['- [] #run', '#run'], { days: 1, not_done: 1 }],
])('%j is %j', (texts, expected) => expect(readDays(texts).first).toMatchObject(expected))

test.each([
  '7 hr. 30 min.',
  '7 Std. 30 Min.',
  '7 horas y 30 minutos',
  '7 heures et demie',
  '7个半小时',
  '7시간 30분',
  '7 часов 30 минут',
  '7 and a half hours',
  'seven and a half hours',
  'Seven hours and a half',
  'seven hours 30 minutes',
])('%s is seven and a half hours', (text) =>
  expect(readDays([`sleep:: ${text}`, `#sleep:${text} or so`]).values).toEqual([7.5, 7.5]),
)

test.each([
  ['nap:: half an hour', ['nap 0.5h']],
  ['nap:: an hour', ['nap 1h']],
  ['nap:: twenty-five minutes', ['nap 25min']],
  ['#nap:1h. 30 people came', ['#nap 1h']],
  ['song:: One more time', []],
  ['- [x] Buy milk 2 l', []],
  [
    "Time with the kids:: 2\nWork & Study:: 3\nKid's nap:: 1\nGood deeds:: 4\nGot up:: 7am",
    ['time-with-the-kids 2', 'work-&-study 3', "kid's-nap 1", 'good-deeds 4', 'got-up 07:00'],
  ],
])('%j gives %j', (text, expected) => expect(found(text)).toEqual(expected))

test.each([
  ['#dose:50mg', '#dose:50->100mg'],
  ['#dose:50mg', 'dose:: 50mg twice a day'],
  ['#pages:20', '#pages:20…30'],
  ['#pages:20', '#pages:1_000'],
  ['#sleep:7h', 'sleep:: seven hours and thirty minutes'],
  ['#bench:80kg', '#bench:3x80kg'],
  ['#weight:74kg', '#weight:163'],
  ['#water:500ml', '#water:16 fl oz'],
  ['bp:: 120/80', 'bp:: 12/8'],
  ['run:: 5km', 'run:: 3 times'],
  ['run:: 5km', 'run:: 5 km/h'],
  ['wake:: 6:45', 'wake:: 7 Uhr 30'],
  ['wake:: 6:45', 'wake:: 7点半'],
  ['steps:: 8000', 'steps:: 9 mil'],
  ['steps:: 8000', 'steps:: 1.2 万'],
  ['#steps:8000', '#steps:10, 000'],
])('after %s, %s is reported and in no figure', (usual, odd) => {
  const { values, unread } = readDays([usual, usual, odd])
  expect([values[2] ?? null, unread.length]).toEqual([null, 1])
})
