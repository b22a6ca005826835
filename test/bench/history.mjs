// Writes a fictional journal of any length straight into the stored format, ending on LAST_DAY.
// A day has a note of over 300 words with trackers, four readings, G with its prediction, and XP. Every third day has a
// whole feedback chain, every fifth has G fills, and every tenth revises a day forty days back.
// As an adopted `vault`, each note has front matter, every fiftieth a private line, and etrace's blocks are in sidecars.
import { createHash } from 'node:crypto'
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

export const LAST_DAY = '2026-06-30'
export const NOW = `${LAST_DAY}T18:00:00Z`
export const G_CODES = ['B1', 'B2', 'B3', 'B4', 'E1', 'E2', 'E3', 'E4']
export const XP_CAPS = { rhythm: 18, learning: 16, boundaries: 16, action: 14, reflection: 14, connection: 12 }

const VOCABULARY = `harbour lantern orchard ladder parcel window stairs kettle library meadow cousin teacher baker tram
carried mended borrowed watered painted answered noticed counted folded climbed warm foggy patient crowded gentle busy
and but while because again almost into over under my our their some every yesterday tonight slowly`.split(/\s+/)
const SCOPES = 40
const SETTINGS = 'timezone = "Europe/Berlin"\ndata_dir = "."\n'
const VAULT_SETTINGS = `note_path = "Daily/{YYYY-MM-DD}.md"
other_note_paths = ["Daily/**/{YYYY-MM-DD}.md"]
sidecar = true
mood_field = "mood"
mood_scale = "1-5"
`

const sha256 = (text) => createHash('sha256').update(text).digest('hex')

export function writeHistory(root, days, { vault = false } = {}) {
  let state = 2463534242
  const pick = (count) => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return (state >>> 0) % count
  }
  const sentence = () => `${Array.from({ length: 12 }, () => VOCABULARY[pick(VOCABULARY.length)]).join(' ')}.`
  const paragraph = (length) => Array.from({ length }, sentence).join(' ')
  const estimate = () => ({ provenance: 'model_inference', source: sentence(), confidence: 'medium' })
  const dayAt = (index) => new Date(Date.parse(LAST_DAY) - (days - 1 - index) * 86_400_000).toISOString().slice(0, 10)
  const idOf = (kind, date, number) => `${kind}-${date.replaceAll('-', '')}-${number}`
  const gValues = Array.from({ length: days }, () => G_CODES.map(() => 3 + pick(6)))
  const hasFills = (index) => index % 5 === 2 && index < days - 1
  const rules = []
  let unwritten = {}
  const log = (name, record) => {
    unwritten[name] = `${unwritten[name] ?? ''}${JSON.stringify(record)}\n`
  }

  function reading(date, number, slot, at, supersedes = null) {
    const origin = slot === 'evening' ? { provenance: 'self_report' } : estimate()
    const point = { date, slot, P: 1 + pick(5), A: 1 + pick(5), D: 1 + pick(5), ...origin }
    const entered_by = slot === 'evening' ? 'person' : 'agent'
    log('pad', { id: idOf('PAD', date, number), date, point, supersedes, recorded_at: at, entered_by })
  }

  function fill(index, column) {
    const neighbors = [index - 1, index + 1].map((other) => ({ date: dayAt(other), value: gValues[other][column] }))
    const value = neighbors[0].value + (neighbors[1].value - neighbors[0].value) / 2
    const method = 'historical_bridge'
    return { value, provenance: 'gap_fill', source: `gap_fill:${method}`, confidence: 'low', method, neighbors }
  }

  function g(index, revision, created_at) {
    const date = dayAt(index)
    const filled = hasFills(index) ? ['B2', 'E4'] : []
    const items = G_CODES.map((code, column) => ({
      code,
      ...(filled.includes(code) ? fill(index, column) : { value: gValues[index][column], ...estimate() }),
    }))
    const [id, supersedes] = [idOf('G', date, `r${revision}`), revision > 1 ? idOf('G', date, 'r1') : null]
    log('g', { id, date, revision, items, explicit_gap_fill: filled.length > 0, filled, created_at, supersedes })
    const frozen = { g_record_id: id, rubric_version: '1.4.0', items, training_eligible: filled.length === 0 }
    log('predictions', { id: idOf('P', date, revision), date, revision, ...frozen, created_at })
  }

  function xp(date, revision, created_at) {
    const levels = Object.entries(XP_CAPS).map(([id, cap]) => [id, pick(5), cap])
    const dimensions = Object.fromEntries(levels.map(([id, level, cap]) => [id, { level, points: (cap * level) / 4 }]))
    const total = Math.round(levels.reduce((sum, [, level, cap]) => sum + (cap * level) / 4, 4))
    const [id, supersedes] = [idOf('XP', date, `r${revision}`), revision > 1 ? idOf('XP', date, 'r1') : null]
    log('xp', { date, dimensions, ordinary: 4, events: [], total, id, revision, supersedes, created_at })
  }

  function addRule(date, expressed_at, source_feedback_id) {
    const version = rules.length + 1
    const id = `r-${date}`
    const replaced = rules[version - 1 - SCOPES]
    const ending = (by, reason, when) => ({ superseded_by: by, superseded_reason: reason, superseded_in_version: when })
    if (replaced) Object.assign(replaced, { status: 'superseded' }, ending(id, 'a newer answer', version))
    const rule = { id, scope: `area${version % SCOPES}:style`, text: sentence(), expressed_at, source_feedback_id }
    rules.push({ ...rule, added_in_version: version, status: 'active', ...ending(null, null, null) })
    return rules.at(-1)
  }

  function chain(date, at, quote, narrative) {
    const [question_id, decision_id] = [idOf('Q', date, 1), idOf('D', date, 1)]
    const text = `[${question_id}] ${sentence()}`
    const feedback_id = `${date}:feedback:${sha256(text).slice(0, 12)}`
    const doubt = { evidence: { kind: 'quote', text: quote }, candidates: ['calm', 'flat'], uncertainty: sentence() }
    log('questions', {
      type: 'question',
      source: 'note',
      date,
      ...doubt,
      dimensions: ['pad'],
      dedupe_key: date,
      asked_at: at(10),
      id: question_id,
    })
    const place = { source: 'note', block: 'user:feedback', note_date: date, refers_to_date: date, entry_index: 0 }
    log('feedback', {
      id: feedback_id,
      ...place,
      observed_at: at(11),
      text,
      content_hash: sha256(text),
      question_id,
      supersedes: null,
      version: 1,
    })
    log('questions', { id: `${question_id}:answered`, type: 'answered', question_id, feedback_id, at: at(11) })
    const { id: rule_id, scope, added_in_version: version } = addRule(date, at(11), feedback_id)
    const rule_changes = [{ rule_id, scope, status: 'active', superseded_by: null, reason: null }]
    log('decisions', {
      id: decision_id,
      type: 'decision',
      feedback_ids: [feedback_id],
      decision: sentence(),
      value_source: 'user',
      rule_changes,
      rules_version: version,
      decided_at: at(12),
    })
    const use = { task: 'daily', target: `journal/${date}.md`, before: sentence(), after: narrative, status: 'changed' }
    log('usage', {
      id: idOf('U', date, 1),
      ...use,
      rule_version: version,
      feedback_ids: [],
      decision_ids: [decision_id],
      verified_readback: true,
      recorded_at: at(13),
    })
    const told = { question_ids: [question_id], decision_ids: [decision_id], daily_status: null, language: 'en' }
    log('notifications', {
      id: idOf('N', date, 1),
      channel: 'note',
      date,
      status: 'sent',
      verified_readback: true,
      ...told,
      content_hash: sha256(date),
      sent_at: at(14),
    })
    const label = { targets: { G: 5 + pick(3) }, text: null, expressed_at: at(15), created_at: at(15) }
    log('g_feedback', {
      id: idOf('GF', date, 1),
      prediction_id: idOf('P', date, 1),
      date,
      rubric_version: '1.4.0',
      ...label,
    })
    return text
  }

  function note(index, date, at) {
    const opening = sentence()
    const trackers = [
      `#sleep:${5 + pick(4)}.5h`,
      pick(3) === 0 && '#run',
      pick(4) === 0 && '@robin',
      `#habit${pick(12)}`,
    ]
    const rare = index % 100 === 0 ? ' A kingfisher flew past.' : ''
    const written = { 'ai:headline': sentence(), 'ai:xp': sentence(), 'ai:narrative': paragraph(4) }
    const blocks = {
      'ai:headline': written['ai:headline'],
      'user:journal': `${opening} ${paragraph(12)}\n\n${paragraph(12)}${rare} ${trackers.filter(Boolean).join(' ')}`,
      'ai:questions': '',
      'user:feedback': index % 3 === 0 ? chain(date, at, opening, written['ai:narrative']) : '',
      ...{ 'ai:pad': '', 'user:pad-self': '', 'ai:xp': written['ai:xp'], 'ai:g': '', 'user:g-self': '' },
      ...{ 'ai:narrative': written['ai:narrative'], verbatim: '' },
    }
    for (const [number, [block, text]] of Object.entries(written).entries()) {
      log('blocks', {
        id: idOf('B', date, number + 1),
        date,
        block,
        hash: sha256(text).slice(0, 16),
        written_at: at(5),
      })
    }
    const marked = (entries) =>
      entries.map(([key, text]) => `<!-- trace:${key} -->\n## ${key}\n\n${text && `${text}\n\n`}`).join('')
    if (!vault)
      return writeFileSync(join(root, 'journal', `${date}.md`), `# ${date}\n\n${marked(Object.entries(blocks))}`)
    const { 'user:journal': own, verbatim, ...beside } = blocks
    const properties = `---\ncreated: ${date}\ntags: [daily]\nmood: ${1 + pick(5)}\nweight: ${70 + pick(3)}.5\n---\n`
    const secret = index % 50 === 25 ? `\n${sentence()} #private\n` : ''
    writeFileSync(join(root, 'Daily', `${date}.md`), `${properties}# ${date}\n\n${own}\n${secret}`)
    writeFileSync(join(root, 'etrace', `${date}.etrace.md`), marked(Object.entries(beside)))
  }

  for (const folder of [...(vault ? ['Daily', 'etrace'] : ['journal']), 'data', 'audits', 'charts'])
    mkdirSync(join(root, folder), { recursive: true })
  for (let index = 0; index < days; index++) {
    const date = dayAt(index)
    const at = (minute) => `${date}T17:${String(minute).padStart(2, '0')}:00+00:00`
    for (const [number, slot] of ['morning', 'noon', 'afternoon', 'evening'].entries())
      reading(date, number + 1, slot, at(1))
    g(index, 1, at(2))
    xp(date, 1, at(3))
    note(index, date, at)
    if (index % 10 === 9 && index >= 40) {
      const old = dayAt(index - 40)
      reading(old, 5, 'noon', at(20), idOf('PAD', old, 2))
      g(index - 40, 2, at(21))
      xp(old, 2, at(22))
    }
    if (index % 200 === 0 || index === days - 1) {
      for (const [name, text] of Object.entries(unwritten)) appendFileSync(join(root, 'data', `${name}.jsonl`), text)
      unwritten = {}
    }
  }
  writeFileSync(join(root, 'data/rules.json'), `${JSON.stringify({ version: rules.length, rules }, null, 2)}\n`)
  writeFileSync(join(root, 'trace.toml'), SETTINGS + (vault ? VAULT_SETTINGS : ''))
  return root
}
