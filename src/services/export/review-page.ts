/** Writes the review page where the person asked, and over nothing but an earlier one. */
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { EtraceError, refuseIfAny, systemCode } from '../../core/errors.ts'
import type { Appointment } from '../../features/review/appointment.ts'
import { appointmentPage } from '../../features/review/page/appointment.ts'
import { GENERATOR } from '../../features/review/page/frame.ts'
import { reviewPage } from '../../features/review/page/page.ts'
import { readingOf } from '../../features/review/reading.ts'
import type { Review } from '../../features/review/review.ts'
import type { Context } from '../context.ts'
import { photoFinder } from './photos.ts'

function isSomethingElse(path: string): boolean {
  const found = statSync(path, { throwIfNoEntry: false })
  return !!found && (!found.isFile() || (found.size > 0 && !readFileSync(path).includes(GENERATOR.markup)))
}

/** Returns the page's absolute path. */
function savePage({ cwd, env }: Context, typed: string, render: () => string): string {
  const path = typed.startsWith('~/') && env.HOME ? join(env.HOME, typed.slice(2)) : resolve(cwd, typed)
  if (!/\.html?$/i.test(path)) refuseIfAny([`html: "${typed}" must be a file name that ends in .html`])
  try {
    if (isSomethingElse(path)) {
      throw new EtraceError('conflict', `html: ${path} exists and is not a review page`, 'choose another name')
    }
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, render(), { mode: 0o600 })
  } catch (error) {
    if (!systemCode(error)) throw error
    throw new EtraceError(
      'io',
      `html: cannot write ${path} (${systemCode(error)})`,
      'choose a folder that you can write to',
    )
  }
  return path
}

export const saveReviewPage = (context: Context, typed: string, figures: Review): string =>
  savePage(context, typed, () => {
    const { language, data_dir } = context.settings
    const { review, notes } = figures.shared
      ? { review: figures, notes: [] }
      : context.read((folder) => readingOf(folder, figures))
    return reviewPage(review, notes, language, photoFinder(data_dir))
  })

export const saveAppointmentPage = (context: Context, typed: string, appointment: Appointment): string =>
  savePage(context, typed, () => appointmentPage(appointment, context.settings.language))
