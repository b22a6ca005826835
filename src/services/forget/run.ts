/** `note forget`, from the search to the report. */
import { EtraceError } from '../../core/errors.ts'
import { eraserOf } from '../../features/forget/eraser.ts'
import { lettersOf } from '../../features/forget/letters.ts'
import { forgottenLog } from '../../features/forget/log.ts'
import { otherSpelling } from '../../features/forget/other-spellings.ts'
import type { Journal } from '../../journal/journal.ts'
import { dropCache } from '../../store/cache.ts'
import { namesIn } from '../../store/disk.ts'
import type { Context } from '../context.ts'
import { describeErasure, eraseEverywhere, hitsIn } from './erase.ts'
import { inGit, outsideGit, type Remains } from './remains.ts'

export interface ForgetResult {
  erased: boolean
  places: { path: string; count: number }[]
  still_in: Remains[]
}

export async function forget(
  context: Context,
  request: { text: string; date?: string; yes?: boolean },
): Promise<ForgetResult> {
  const letters = lettersOf(request.text)
  if (letters.length < 2) throw new EtraceError('invalid_input', 'text: give the words to forget, at least two letters')
  const survey = (folder: Journal) => {
    const erasure = describeErasure(folder, letters, request.date ? folder.clock.day(request.date) : undefined)
    const hits = hitsIn(folder, eraserOf([erasure]))
    return { erasure, hits, remains: outsideGit(folder, erasure, hits) }
  }
  const { erasure, hits, remains } = context.read(survey, { cached: false })
  const history = await inGit(context, request.text, erasure)
  const places = hits.flatMap(({ path, count, erased }) => (erased ? { path, count } : []))
  const near =
    places.length + history.length > 0 ? undefined : context.read((folder) => otherSpelling(folder, request.text))
  if (near) {
    const problem = `text: no file has these very letters, but the note of ${near.date} has ${JSON.stringify(near.text)}`
    throw new EtraceError('not_found', problem, 'give it in that spelling; an accent can make another word')
  }
  // What is left only in git's history may still be in a note on another machine.
  const erased = !!request.yes && places.length + history.length > 0
  if (erased) {
    const recovered = () => namesIn(`${context.settings.data_dir}/recovered`).length
    const before = recovered()
    context.mutate((tx) => {
      eraseEverywhere(tx, [erasure])
      tx.append(forgottenLog, erasure)
    }, 'erases')
    // A version that an editor saved meanwhile has just been set aside.
    if (recovered() > before) context.mutate((tx) => eraseEverywhere(tx, [erasure]), 'erases')
  }
  // The cache still knows the private sentences of a note that was deleted.
  if (request.yes && !erased && !context.dryRun) dropCache(context.settings.data_dir)
  return { erased: erased && !context.dryRun, places, still_in: [...history, ...remains] }
}
