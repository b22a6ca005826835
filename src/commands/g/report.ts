import * as z from 'zod'
import { longDay } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { DateArgument } from '../../core/fields.ts'
import { oneDecimal } from '../../core/numbers.ts'
import { calibrate } from '../../features/g/calibration-history.ts'
import { gLog, lastPrediction, standsAsPredicted } from '../../features/g/g.ts'
import { calibratedG, calibrationReason, reportText } from '../../features/g/g-report.ts'
import { findById } from '../../journal/ids.ts'
import { writeAiBlock } from '../../journal/write.ts'
import { describeG, gDayView, shownScore } from '../../views/g-day.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: "Show a day's prediction and its calibration, and put them in the note",
  access: 'agent',
  input: z.strictObject({ date: DateArgument.optional() }),
  positionals: ['date'],
  examples: ['g report --date yesterday'],
  run(tx, input) {
    const date = tx.clock.day(input.date)
    const prediction = lastPrediction(tx, date)
    if (!prediction) {
      const hint = '"etrace g predict FILE" makes one; "etrace g list" shows your own ratings without one'
      throw new EtraceError('not_found', `date: no prediction for ${date}`, hint)
    }
    if (!standsAsPredicted(tx, date))
      tx.warn(`${date} has changed since ${prediction.id} was frozen; "etrace g list" shows it as it is now`)
    const { items } = prediction
    const ratings = findById(tx, gLog, prediction.g_record_id)?.ratings
    const calibration = calibrate(tx)
    const { language } = tx.settings
    const text = reportText({ items, ratings }, calibration, tx.preset.g, language)
    const note = tx.ownWords(date, true) && tx.absolute(tx.notePath(date))
    if (note) writeAiBlock(tx, date, 'ai:g', text)
    const { items: rows, ...scores } = describeG(tx, items, ratings)
    const { enabled, ...figures } = calibration
    const reason = calibrationReason(calibration, language)
    return {
      date,
      prediction: prediction.id,
      ...scores,
      calibration: { enabled, reason, ...figures, G: calibratedG(items, calibration, tx.preset.g) },
      text,
      ...(note && { note }),
      items: rows,
    }
  },
  view({ date, prediction, calibration, note, ...day }, ui) {
    const shifts = Object.entries(calibration.bias)
      .filter(([, bias]) => Math.abs(bias) >= 0.05)
      .map(([code, bias]) => `${code}${bias > 0 ? '+' : '−'}${oneDecimal(Math.abs(bias))}`)
    return [
      ui.header('Stability and exploration', longDay(date), prediction),
      '',
      gDayView(day, ui),
      ui.section(calibration.enabled ? `Calibrated G ${shownScore(calibration.G)}` : 'Calibration is off'),
      ui.fields([
        ['why', calibration.reason],
        ['shifts', calibration.enabled && shifts.join(' ')],
      ]),
      note && ['', ui.fields([['note', ui.path(note)]])],
    ]
  },
})
