/** One page of an Apple Journal export. Its tags are badly nested, so it is read as a stream of events and not as a tree. */
import { posix } from 'node:path'
import { Parser } from 'htmlparser2'
import { dateField, findDate, narrowed } from '../../features/imports/dates.ts'
import { type Attachment, excerpt } from '../../features/imports/entry.ts'
import type { Harvest } from './harvest.ts'
import { decodedLink } from './links.ts'
import { markdownWriter } from './markup.ts'
import { besideFile, type SourceFile, type Tree } from './source.ts'

type Region = 'body' | 'header' | 'title' | 'prompt' | 'asset' | 'moodCard' | 'mood' | 'hidden'

function regionOf(name: string, classes: string, outer: Region): Region {
  if (['title', 'style', 'script'].includes(name)) return 'hidden'
  const has = (wanted: string) => classes.toLowerCase().split(/\s+/).includes(wanted.toLowerCase())
  if (has('assetType_stateOfMind')) return 'moodCard'
  if (outer === 'moodCard' && has('gridItemOverlayHeader')) return 'mood'
  if (has('pageHeader')) return 'header'
  if (has('title')) return 'title'
  if (has('reflectionPrompt')) return 'prompt'
  return has('gridItem') ? 'asset' : outer
}

function parsePage(html: string) {
  const body = markdownWriter()
  const regions: Region[] = []
  const region = () => regions.at(-1) ?? 'body'
  /** The text of each element outside the body. */
  const runs: { region: Region; text: string }[] = []
  const links = new Set<string>()
  new Parser({
    onopentag(name, attributes) {
      const outer = region()
      regions.push(regionOf(name, attributes.class ?? '', outer))
      if (region() === 'body') body.open(name, attributes)
      else if (region() !== outer || name === 'div') runs.push({ region: region(), text: '' })
      // A mood's picture is the app's own icon.
      if (attributes.src && ['asset', 'body'].includes(region())) links.add(attributes.src)
    },
    ontext(text) {
      const flowed = text.replace(/[ \t\n]+/g, ' ')
      const run = runs.at(-1)
      if (region() === 'body') body.write(flowed)
      else if (run) run.text += flowed
    },
    onclosetag(name) {
      if (regions.pop() === 'body') body.close(name)
    },
  }).end(html)
  const texts = (...wanted: Region[]) => runs.flatMap((run) => (wanted.includes(run.region) && run.text.trim()) || [])
  return { body: body.text().replaceAll('\n ', '\n'), links, texts }
}

export const isApplePage = (html: string): boolean => /class\s?=\s?["']?page(?:Header|Container)/i.test(html)

export function readApplePage(file: SourceFile, html: string, tree: Tree, harvest: Harvest): void {
  const { body, links, texts } = parsePage(html)
  const header = texts('header').join(' ')
  // The name can be a day off, so it counts only where the header does not say.
  const named = findDate(posix.basename(file.path))
  const headed = dateField(header)
  const date = headed ? narrowed(headed, (day) => day === named?.day) : named
  if (!date) {
    harvest.skip(file.label, `no date in its header ${excerpt(header)}; put one in its name, as YYYY-MM-DD`)
    return
  }
  const attachments = [...links].flatMap((link): Attachment | [] => {
    const path = decodedLink(link)
    return path ? { name: posix.basename(path), content: tree.at(besideFile(file, path)) } : []
  })
  const mood = texts('mood').join(', ')
  harvest.add({
    format: 'apple-journal',
    source: file.label,
    date,
    title: texts('title').join(' ') || undefined,
    text: [...texts('prompt').map((prompt) => `> ${prompt}`), body].filter(Boolean).join('\n\n'),
    details: texts('moodCard', 'asset').map((text) => `Attached: ${text}`),
    mood: mood ? { label: mood } : undefined,
    attachments,
  })
}
