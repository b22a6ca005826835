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

/** Only a personal page ends by saying how to make one to hand over. */
const isPersonal = (page: string) => /--share[^<]*<\/p><\/footer>/.test(page)

/** A page for others may lie where they can read it, so the person's notes never take its place. */
function refuseToReplace(path: string, page: string): void {
  const found = statSync(path, { throwIfNoEntry: false })
  if (!found || (found.isFile() && found.size === 0)) return
  const old = found.isFile() ? readFileSync(path, 'utf8') : ''
  if (!old.includes(GENERATOR.markup))
    throw new EtraceError('conflict', `html: ${path} exists and is not a review page`, 'choose another name')
  if (isPersonal(page) && !isPersonal(old)) {
    const problem = `html: ${path} is a page for someone else, and this one would hold your notes`
    throw new EtraceError('conflict', problem, 'add --share or --appointment, or choose another name')
  }
}

/** Returns the page's absolute path. */
function savePage({ cwd, env }: Context, typed: string, render: () => string): string {
  const path = typed.startsWith('~/') && env.HOME ? join(env.HOME, typed.slice(2)) : resolve(cwd, typed)
  if (!/\.html?$/i.test(path)) refuseIfAny([`html: "${typed}" must be a file name that ends in .html`])
  const page = render()
  try {
    refuseToReplace(path, page)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, page, { mode: 0o600 })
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
