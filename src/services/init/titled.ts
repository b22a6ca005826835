/** Daily notes that have a title after their date, as in `2026-03-02 At the lake.md`. */
import { originalOf } from '../../document/copies.ts'
import { ANY_TITLE } from '../../journal/paths.ts'
import { type DatedFile, type Family, familiesOf } from './families.ts'

const TITLE = /(?<=(?:^|\/)\d{4}[-_.]?\d\d[-_.]?\d\d)[ _-][^/]*(?=\.\w+$)/

/** Each family's pattern is that of a note with no title, which is what a new one gets. */
export function titledFamilies(files: DatedFile[], locale: string): Family[] {
  const titled = files.filter(({ path }) => TITLE.test(path) && !originalOf(path))
  const untitled = (path: string) => path.replace(TITLE, '')
  const withoutTitles = titled.map((file) => ({ ...file, path: untitled(file.path) }))
  return familiesOf(withoutTitles, [], locale).map((family) => {
    const days = new Map(family.notes.map(({ path, day }) => [path, day]))
    const notes = titled.flatMap(({ path }) => [days.get(untitled(path)) ?? []].flat().map((day) => ({ path, day })))
    return { ...family, notes, withTitles: family.pattern.replace(/\.\w+$/, `${ANY_TITLE}$&`) }
  })
}
