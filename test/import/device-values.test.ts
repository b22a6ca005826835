import { expect, test } from 'vitest'
import { measured } from './devices-support.ts'
import { fileOf } from './support.ts'

const [D1, D2, D3] = ['2026-03-01', '2026-03-02', '2026-03-03']
const csv = (...lines) => fileOf('log.csv', `${lines.join('\n')}\n`)

test('a column of pairs keeps both numbers, and a change of the second is imported', async () => {
  const { j } = await measured(csv('Date,BP', `${D1},120/80`, `${D2},130/86`, `${D2},126/80`))
  const pressure = () => j.ok(['track', 'show', 'bp'])
  expect(await pressure()).toMatchObject({ type: 'pair', mean: 124, second: { by_day: { [D1]: 80, [D2]: 83 } } })
  await j.ok(['import', csv('Date,BP', `${D1},120/70`)])
  expect((await pressure()).second.by_day).toEqual({ [D1]: 70, [D2]: 83 })
})

test('times round midnight are times of day, and two pressures of a day do not add up', async () => {
  const { values } = await measured(csv('Date,Asleep,Systolic', `${D1},23:30,120`, `${D1},,130`, `${D2},00:15,`))
  expect(values).toEqual({ asleep: { [D1]: 23.5, [D2]: 0.25 }, systolic: { [D1]: 130 } })
})

test("Fitbit's weight takes its unit from the BMI, and is reported without one", async () => {
  const weighed = (date, time, weight, bmi) => ({ date, time, weight, bmi })
  const items = [
    weighed('03/01/26', '21:00:00', 165, 23.1),
    weighed('03/01/26', '07:00:00', 163.2, 22.8),
    weighed('03/02/26', '07:00:00', 74, 22.8),
    weighed('03/03/26', '07:00:00', 163),
  ]
  const { j, result } = await measured(fileOf('weight-2026-03-01.json', JSON.stringify(items)))
  const weightOn = async (day) => (await j.ok(['show', day])).trackers.find(({ name }) => name === 'weight')
  expect([await weightOn(D1), await weightOn(D2)]).toMatchObject([
    { value: 165, unit: 'lb' },
    { value: expect.closeTo(163.14, 2), unit: 'lb' },
  ])
  expect(result.unread).toMatchObject([{ date: D3, text: expect.stringContaining('163') }])
})
