/** Makes a commit's edits on a note that an editor has saved since, whether or not they were made once already. */
import { applyEdit, type NoteEdit } from './edit.ts'
import { blockText, type Note, normalText } from './note.ts'

const occurrences = (note: Note, text: string) => normalText(note.bytes.toString()).split(normalText(text)).length - 1

/** The note to store, and whether an edit had to be left out because the person changed that very text. */
export function redoEdits(
  saved: Note,
  { before, after, edits }: { before: Note | undefined; after: Note; edits: NoteEdit[] },
): { note: Note; overruled: boolean } {
  if (saved.problems.length > 0) return { note: saved, overruled: true }
  let [note, overruled] = [saved, false]
  for (const edit of edits) {
    if (edit.op === 'replace') return { note: saved, overruled: true }
    if (edit.op === 'insert' && occurrences(note, edit.text) < occurrences(after, edit.text))
      note = applyEdit(note, edit)
    if (edit.op === 'open') note = applyEdit(note, edit)
    if (edit.op !== 'set' || blockText(saved, edit.key) === blockText(after, edit.key)) continue
    if (['', before && blockText(before, edit.key)].includes(blockText(saved, edit.key))) note = applyEdit(note, edit)
    else overruled = true
  }
  return { note, overruled }
}
