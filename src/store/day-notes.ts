/** A day's note as one call sees it: its files joined, with what is staged laid over them. */

import { type Day, FIRST_DAY, LAST_DAY } from '../core/days.ts'
import { EtraceError } from '../core/errors.ts'
import { shortHash } from '../core/hash.ts'
import { ascending } from '../core/order.ts'
import { applyEdit, type NoteEdit } from '../document/edit.ts'
import { joinNotes, lineInFiles } from '../document/joined.ts'
import { findBlock, type Note, PREAMBLE, parseNote } from '../document/note.ts'
import { templateIn, withoutDefault } from '../document/own-template.ts'
import { templateTest } from '../document/unwritten.ts'
import type { Journal } from '../journal/journal.ts'
import { readIfAny } from './disk.ts'
import type { LongWork } from './long-work.ts'
import { readNoteFile } from './note-files.ts'
import { ABSENT } from './note-stamps.ts'
import { fingerprint, type NotesRead } from './revision.ts'
import type { Shelf } from './shelf.ts'
import type { Staged } from './staged.ts'

const FILES_IN_MEMORY = 500
const DOWNLOAD = 'download it in Finder, and choose "Keep Downloaded" for the folder'

export class DayNotes {
  readonly read: NotesRead = new Map()
  private readonly stored = new Map<string, Note | undefined>()
  private readonly joined = new Map<Day, Note | undefined>()
  /** The paths of the notes that are staged. */
  private readonly edited = new Map<Day, Set<string>>()
  private readonly warned = new Set<string>()
  private linesStamp?: string
  private isTemplate?: (text: string) => boolean

  constructor(
    private readonly folder: Pick<Journal, 'settings' | 'absolute' | 'warn'>,
    private readonly shelf: Shelf,
    private readonly staged: Staged,
    private readonly work: LongWork,
  ) {}

  /** In reading order: the person's notes, then the sidecar. */
  files(day: Day): string[] {
    const sidecar = this.shelf.sidecarOf(day)
    const paths = [...new Set([...this.shelf.files(day), ...(this.edited.get(day) ?? [])])]
    return paths
      .filter((path) => this.staged.notes.has(path) || !this.staged.files.has(path))
      .sort((a, b) => Number(a === sidecar) - Number(b === sidecar))
  }

  /** The file that holds a block or would get it; without one, the person's note. */
  path(day: Day, key?: string): string {
    if (key === undefined && this.shelf.hasOnePlace && !this.edited.has(day)) return this.shelf.pathOf(day)
    const [files, sidecar] = [this.files(day), this.shelf.sidecarOf(day)]
    const own = files.find((path) => path !== sidecar) ?? this.shelf.pathOf(day)
    if (key === undefined || key === 'user:journal' || key === 'verbatim') return own
    const holder = files.find((path) => this.holds(path, key))
    return holder ?? (this.folder.settings.sidecar ? sidecar : own)
  }

  /** It is no part of the call's revision. */
  peek(day: Day): Note | undefined {
    if (this.joined.has(day)) return this.joined.get(day)
    if (this.joined.size >= FILES_IN_MEMORY) this.joined.clear()
    this.work.countNote(day)
    const away = this.shelf.evicted(day)
    this.warnOfEvicted(away)
    // Without the person's note, nobody can tell what of its sidecar is private.
    const isPartial = away.some((path) => path !== this.shelf.sidecarOf(day))
    return this.joined.set(day, isPartial ? undefined : joinNotes(this.parts(day))).get(day)
  }

  note(day: Day): Note | undefined {
    if (!this.read.has(day) && !this.edited.has(day)) this.read.set(day, this.print(day))
    return this.peek(day)
  }

  print = (day: Day): string => fingerprint(...this.parts(day).map(({ bytes }) => bytes))

  days(from = FIRST_DAY, to = LAST_DAY): Day[] {
    const stored = this.shelf.days(from, to)
    this.warnOfEvicted(this.shelf.evictedBetween(from, to))
    const removed = new Set([...this.staged.files.keys()].flatMap((path) => this.shelf.dayOf(path) ?? []))
    if (this.edited.size + removed.size === 0) return stored
    return [...new Set([...stored, ...this.edited.keys()])]
      .filter((day) => day >= from && day <= to && (!removed.has(day) || this.files(day).length > 0))
      .sort()
  }

  stamp(day: Day): string | null {
    if (this.edited.has(day)) return null
    let joined = ''
    for (const path of this.shelf.candidates(day)) {
      const stamp = this.staged.files.has(path) ? null : this.shelf.stamps.of(path)
      if (stamp === null) return null
      if (stamp !== ABSENT) joined += `${stamp} `
    }
    return joined ? this.withTemplateStamp(joined) : 'absent'
  }

  monthStamps(from = FIRST_DAY, to = LAST_DAY): Map<string, string | null> {
    const stamps = new Map<string, string | null>()
    const [first, last] = [from.slice(0, 7), to.slice(0, 7)]
    const away: string[] = []
    for (const [month, { stamp, evicted }] of this.shelf.months(first, last)) {
      if (stamp !== ABSENT) stamps.set(month, stamp === null ? null : this.withTemplateStamp(`${stamp} `))
      for (const [day, path] of evicted) if (day >= from && day <= to) away.push(path)
    }
    this.warnOfEvicted(away)
    const removed = [...this.staged.files.keys()].flatMap((path) => this.shelf.dayOf(path) ?? [])
    for (const month of [...this.edited.keys(), ...removed].map((day) => day.slice(0, 7)))
      if (month >= first && month <= last) stamps.set(month, null)
    return new Map([...stamps].sort(([a], [b]) => ascending(a, b)))
  }

  placeOf(day: Day, line: number): { path: string; line: number } {
    const place = lineInFiles(this.parts(day), line)
    return { path: this.files(day)[place.file] ?? this.shelf.pathOf(day), line: place.line }
  }

  edit(day: Day, edit: NoteEdit, path = this.path(day, 'key' in edit ? edit.key : undefined)): void {
    const [away] = this.shelf.evicted(day).filter((each) => each === path || each !== this.shelf.sidecarOf(day))
    if (away) throw new EtraceError('io', `${away} is in iCloud and not on this disk; nothing was written`, DOWNLOAD)
    this.note(day)
    const current = this.file(path)
    if (current?.problems.length && edit.op !== 'replace' && edit.op !== 'create') {
      const problems = current.problems.map(({ line, message }) => `note: ${path} line ${line}: ${message}`)
      const hint = 'nothing was written; mend that line, or try "etrace validate --repair"'
      throw new EtraceError('invalid_input', problems, hint)
    }
    const { before, edits } = this.staged.notes.get(path) ?? { before: current, edits: [] }
    this.staged.notes.set(path, { before, after: applyEdit(current, edit), edits: [...edits, edit] })
    this.edited.set(day, (this.edited.get(day) ?? new Set<string>()).add(path))
    this.joined.delete(day)
  }

  /** After a file that may be a note was staged for removal. */
  forget(path: string): void {
    const day = this.shelf.dayOf(path)
    if (day) this.joined.delete(day)
  }

  /** What counts as written in a note depends on the person's template too. */
  private withTemplateStamp(stamp: string): string | null {
    const { template_file, template_block = '', template_lines } = this.folder.settings
    this.linesStamp ??= template_lines ? shortHash(template_lines.join('\n')) : ''
    if (!template_file) return stamp + this.linesStamp
    const template = this.staged.files.has(template_file) ? null : this.shelf.stamps.of(template_file)
    return template === null ? null : `${stamp}${this.linesStamp}${template}${template_block}`
  }

  private holds(path: string, key: string): boolean {
    const note = this.file(path)
    return note !== undefined && findBlock(note, key) !== undefined
  }

  private parts(day: Day): Note[] {
    return this.files(day).flatMap((path) => {
      const note = this.file(path)
      return note ? this.withTemplateKnown(note) : []
    })
  }

  private withTemplateKnown(note: Note): Note {
    const { template_file, template_block, template_lines = [], mood_field, note_locale } = this.folder.settings
    if (!template_file && template_lines.length === 0) return note
    if (!this.isTemplate) {
      const own = (template_file && templateIn(readIfAny(this.folder.absolute(template_file)), template_block)) ?? ''
      const forms = [own, withoutDefault(own, mood_field).text, ...template_lines]
      this.isTemplate = templateTest(forms.join('\n'), note_locale)
    }
    const [top] = note.blocks
    return this.isTemplate(note.bytes.toString('utf8', top?.bodyStart, top?.end))
      ? { ...note, onlyTemplate: [PREAMBLE] }
      : note
  }

  private file(path: string): Note | undefined {
    const staged = this.staged.notes.get(path)
    if (staged || this.staged.files.has(path)) return staged?.after
    if (this.stored.has(path)) return this.stored.get(path)
    if (this.stored.size >= FILES_IN_MEMORY) this.stored.clear()
    const bytes = readNoteFile(this.folder.absolute(path))
    return this.stored.set(path, bytes && parseNote(bytes)).get(path)
  }

  private warnOfEvicted(paths: string[]): void {
    const [first, ...more] = paths.filter((path) => !this.warned.has(path))
    for (const path of paths) this.warned.add(path)
    const subject = more.length > 0 ? `and ${more.length} more are` : 'is'
    if (first) this.folder.warn(`${first} ${subject} in iCloud and not on this disk, and so left out; ${DOWNLOAD}`)
  }
}
