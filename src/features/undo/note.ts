/** Takes one write out of a note that has changed since. One character is one byte. */
import { blockText, findBlock, isAiBlock, type Note, parseNote } from '../../document/note.ts'
import { splitLines } from '../merge/align.ts'
import { ownLines } from '../merge/privacy.ts'
import { mergeText } from '../merge/text.ts'

const count = (texts: string[], text: string) => texts.filter((each) => each === text).length
const textsOf = ({ bytes }: Note) => splitLines(bytes.toString('latin1')).map(({ text }) => text)

/** The mood block is drawn again from the readings that remain, so it has no part in this. */
function withMoodOf(now: Note, note: Note): Note {
  const [present, block] = [findBlock(now, 'ai:pad'), findBlock(note, 'ai:pad')]
  if (!present || !block) return note
  const { bytes } = note
  const mood = now.bytes.subarray(present.start, present.end)
  return parseNote(Buffer.concat([bytes.subarray(0, block.start), mood, bytes.subarray(block.end)]))
}

/** The note without the write, or why there is no such note. */
export function withoutWrite(files: { before: Buffer; after: Buffer; now: Buffer }): Buffer | string {
  const now = parseNote(files.now)
  const [before, after] = [withMoodOf(now, parseNote(files.before)), withMoodOf(now, parseNote(files.after))]
  const rewritten = after.blocks
    .filter(isAiBlock)
    .find(
      ({ key }) => blockText(after, key) !== blockText(before, key) && blockText(after, key) !== blockText(now, key),
    )
  if (rewritten) return `its ${rewritten.key} block has changed since`
  const [was, written, is] = [textsOf(before), textsOf(after), textsOf(now)]
  if (written.some((text) => count(written, text) > count(was, text) && !is.includes(text)))
    return 'what was written has been edited since'

  const { text, conflicts } = mergeText(
    {
      base: after.bytes.toString('latin1'),
      ours: files.now.toString('latin1'),
      theirs: before.bytes.toString('latin1'),
    },
    { eol: now.eol, dayStartsAt: '00:00' },
  )
  const result = parseNote(Buffer.from(text, 'latin1'))
  if (conflicts > 0 || result.problems.length > now.problems.length) return 'the same lines have been edited since'
  const left = ownLines(result)
  const isJournal = (block: string) => /^(?:preamble|user:journal|user:more)/.test(block)
  for (const typed of ownLines(now).filter((line) => count(is, line.text) > count(written, line.text))) {
    const places = left.filter(({ text }) => text === typed.text)
    if (!places.some(({ block }) => block === typed.block || (isJournal(block) && isJournal(typed.block))))
      return 'something has been written since in a part that this write added'
    if (typed.isPrivate && !places.some(({ isPrivate }) => isPrivate))
      return 'what has been written since would no longer be private'
  }
  return result.bytes
}
