/** The one text that etrace shows in a crisis. A dead number does harm, so the list is short on purpose. */
import type { Label, Language, Settings } from '../../journal/settings.ts'

type Whereabouts = Pick<Settings, 'care' | 'timezone' | 'language'>

const SAMARITANS = { en: 'Call Samaritans on 116 123.', zh: '请拨打 Samaritans 热线 116 123。' }
const LINE_988 = { en: 'Call or text 988.', zh: '请拨打 988，也可以发短信。' }

/** By ISO country code, with the time zones that the tz database gives each. */
const COUNTRIES: Record<string, { number: string; line: Label; zones: RegExp }> = {
  US: {
    number: '988',
    line: LINE_988,
    zones:
      /^(?:US\/|Pacific\/Honolulu|America\/(?:Adak|Anchorage|Boise|Chicago|Denver|Detroit|Indiana|Juneau|Kentucky|Los_Angeles|Menominee|Metlakatla|New_York|Nome|North_Dakota|Phoenix|Sitka|Yakutat|Indianapolis|Louisville)\b)/,
  },
  CA: {
    number: '988',
    line: LINE_988,
    zones:
      /^(?:Canada\/|America\/(?:Atikokan|Blanc-Sablon|Cambridge_Bay|Creston|Dawson|Dawson_Creek|Edmonton|Fort_Nelson|Glace_Bay|Goose_Bay|Halifax|Inuvik|Iqaluit|Moncton|Rankin_Inlet|Regina|Resolute|St_Johns|Swift_Current|Toronto|Vancouver|Whitehorse|Winnipeg|Montreal|Yellowknife)\b)/,
  },
  GB: { number: '116 123', line: SAMARITANS, zones: /^(?:Europe\/(?:London|Belfast)|GB)$/ },
  IE: { number: '116 123', line: SAMARITANS, zones: /^(?:Europe\/Dublin|Eire)$/ },
  AU: {
    number: '13 11 14',
    line: { en: 'Call Lifeline on 13 11 14.', zh: '请拨打 Lifeline 热线 13 11 14。' },
    zones: /^Australia\//,
  },
  CN: {
    number: '12356',
    line: { en: 'Call the help line 12356.', zh: '请拨打心理援助热线 12356。' },
    zones: /^(?:Asia\/(?:Shanghai|Urumqi|Chongqing|Harbin)|PRC)$/,
  },
}

const WORDS = {
  opening: {
    en: 'If you are thinking of ending your life or hurting yourself, please talk to someone now. You matter, and you do not have to carry this alone.',
    zh: '如果你有结束生命或伤害自己的念头，请现在就找个人说说。你很重要，不必一个人扛着。',
  },
  emergency: {
    en: 'If you are in danger right now, call your local emergency number.',
    zh: '如果此刻有危险，请立即拨打当地的急救电话。',
  },
  directory: {
    en: 'findahelpline.com lists help lines in every country.',
    zh: '各地的求助热线可在 findahelpline.com 查到。',
  },
  contact: { en: 'Reach out to the person you chose: ', zh: '联系你选定的人：' },
  closing: { en: 'etrace is only a program, and has told no one.', zh: 'etrace 只是一个程序，没有告诉任何人。' },
} satisfies Record<string, Label>

export function helpFor({ care, timezone }: Whereabouts) {
  const country = care.country ?? Object.keys(COUNTRIES).find((code) => COUNTRIES[code]?.zones.test(timezone)) ?? null
  return { country, help_line: COUNTRIES[country ?? '']?.number ?? null, contact: care.contact ?? null }
}

/** In Markdown that reads as well unrendered. */
export function careText(settings: Whereabouts, language: Language = settings.language): string {
  const { country, contact } = helpFor(settings)
  const steps = [
    WORDS.emergency[language],
    COUNTRIES[country ?? '']?.line[language],
    contact && WORDS.contact[language] + contact.trim().replace(/\s+/g, ' '),
    WORDS.directory[language],
  ]
  const list = steps.flatMap((step) => (step ? `- ${step}` : [])).join('\n')
  return [WORDS.opening[language], list, WORDS.closing[language]].join('\n\n')
}
