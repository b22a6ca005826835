/** Finds each attachment a place under `attachments/`, and stages those that are not there yet. */
import { existsSync } from 'node:fs'
import { posix } from 'node:path'
import { causeOf, Unreadable } from '../../adapters/importers/source.ts'
import type { Day } from '../../core/days.ts'
import { type DaysById, planDay, type Step } from '../../features/imports/edits.ts'
import { type Attachment, type Content, type Entry, isPage, type Skip, skipOf } from '../../features/imports/entry.ts'
import { noteProblem } from '../../features/imports/write.ts'
import type { Journal } from '../../journal/journal.ts'
import { attachmentPath } from '../attach.ts'
import type { Context } from '../context.ts'
import { hashOfFile, type Staging } from './staging.ts'

interface Wanted {
  entry: Entry
  attachment: Attachment
}

/** Those of new and edited entries, and those that an entry which is there already links to in vain. */
function wantedOn(folder: Journal, day: Day, steps: Step[]): Wanted[] {
  if (noteProblem(folder, day)) return []
  const isLacking = (path: string) => folder.note(day)?.bytes.includes(path) && folder.stamp(path) === 'absent'
  return steps.flatMap(({ entry, state }) => {
    const isWritten = state === 'new' || state === 'edited'
    const attachments = (entry.attachments ?? []).filter(
      ({ name }) => isWritten || isLacking(attachmentPath(day, name)),
    )
    return attachments.map((attachment) => ({ entry, attachment }))
  })
}

/** Tells a fault in reading the export, which is listed, from one in writing the journal, which ends the import. */
async function* readable(content: Content): AsyncGenerator<Buffer> {
  try {
    yield* content.stream()
  } catch (error) {
    throw new Unreadable(causeOf(error))
  }
}

export function createAttachments(context: Context, staging: Staging, imported: DaysById) {
  /** The hash of each file that this import has placed. Some file systems ignore case. */
  const placed = new Map<string, string>()
  const missing: Skip[] = []

  async function prepare(days: [Day, Entry[]][]) {
    const places = new Map<Attachment, string>()
    const staged = new Map<string, string>()
    const { root, wanted, edits } = context.read((folder) => {
      const plans = days
        .filter(
          ([day, entries]) => imported.size > 0 || folder.note(day) || entries.some((each) => each.attachments?.length),
        )
        .map(([day, entries]) => ({ day, steps: planDay(folder, day, entries, imported).steps }))
      return {
        root: folder.root,
        wanted: plans.flatMap(({ day, steps }) => wantedOn(folder, day, steps)),
        edits: plans.some(({ steps }) => steps.some(({ earlier }) => earlier)),
      }
    })
    const hashAt = async (path: string) => placed.get(path.toLowerCase()) ?? (await hashOfFile(`${root}/${path}`))

    for (const { entry, attachment } of wanted) {
      const { name, content } = attachment
      let path = attachmentPath(entry.date, name)
      try {
        if (!content) throw new Unreadable('not in the export')
        const { scratch, hash } = await staging.stage(readable(content))
        const present = await hashAt(path)
        if (present && present !== hash) path = attachmentPath(entry.date, name, `-${hash.slice(0, 8)}`)
        if (present !== hash && !(await hashAt(path))) staged.set(path, scratch)
        placed.set(path.toLowerCase(), hash)
        places.set(attachment, path)
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error
        // An app's names are unique, so the link can wait for a fuller export. A page's link stays as it was typed.
        const canWait = !isPage(entry) && posix.extname(name) !== ''
        if (canWait) places.set(attachment, path)
        if (!(canWait && existsSync(`${root}/${path}`))) missing.push(skipOf(entry, `${name}: ${error.message}`))
      }
    }
    return { places, staged, edits }
  }

  return { prepare, missing }
}
