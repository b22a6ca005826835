/** A band says only which side of neutral an axis is on. How far the numbers are from it picks a milder or stronger word. */
import type { Language } from '../../journal/settings.ts'

type Rungs = [mild: string, marked: string, extreme: string]

/** By the English word of the presets' table, which is one of its rungs. */
const LADDERS: Record<string, Record<Language, Rungs>> = {
  helpless: { en: ['low', 'helpless', 'despairing'], zh: ['低落', '无助', '绝望'] },
  dejected: { en: ['dejected', 'miserable', 'desolate'], zh: ['沮丧', '痛苦', '心灰意冷'] },
  contemptuous: { en: ['unimpressed', 'disdainful', 'contemptuous'], zh: ['冷淡', '不屑', '轻蔑'] },
  worried: { en: ['worried', 'distressed', 'devastated'], zh: ['担忧', '苦恼', '崩溃'] },
  irritated: { en: ['irritated', 'upset', 'wretched'], zh: ['烦躁', '难受', '煎熬'] },
  dissatisfied: { en: ['dissatisfied', 'resentful', 'bitter'], zh: ['不满', '怨愤', '愤恨'] },
  panicked: { en: ['uneasy', 'anxious', 'panicked'], zh: ['不安', '焦虑', '恐慌'] },
  tense: { en: ['tense', 'agitated', 'frantic'], zh: ['紧张', '焦躁', '抓狂'] },
  angry: { en: ['annoyed', 'angry', 'furious'], zh: ['恼火', '愤怒', '暴怒'] },
  blank: { en: ['blank', 'drained', 'numb'], zh: ['茫然', '空虚', '麻木'] },
  calm: { en: ['calm', 'drowsy', 'exhausted'], zh: ['平静', '困倦', '疲惫'] },
  composed: { en: ['composed', 'serene', 'unshakeable'], zh: ['淡定', '从容', '泰然'] },
  confused: { en: ['confused', 'lost', 'powerless'], zh: ['困惑', '迷失', '无力'] },
  assured: { en: ['assured', 'confident', 'commanding'], zh: ['笃定', '自信', '胸有成竹'] },
  shocked: { en: ['unsettled', 'shaken', 'shocked'], zh: ['忐忑', '慌张', '震惊'] },
  surprised: { en: ['surprised', 'keyed up', 'racing'], zh: ['惊讶', '亢奋', '坐立不安'] },
  alert: { en: ['alert', 'driven', 'fired up'], zh: ['警觉', '振奋', '斗志昂扬'] },
  attached: { en: ['attached', 'tender', 'devoted'], zh: ['依恋', '眷恋', '沉醉'] },
  content: { en: ['content', 'peaceful', 'blissful'], zh: ['满足', '安宁', '幸福'] },
  'at ease': { en: ['at ease', 'carefree', 'fulfilled'], zh: ['惬意', '自在', '心满意足'] },
  moved: { en: ['moved', 'overcome', 'awed'], zh: ['感动', '动容', '震撼'] },
  happy: { en: ['happy', 'joyful', 'overjoyed'], zh: ['开心', '喜悦', '欣喜若狂'] },
  proud: { en: ['proud', 'masterful', 'triumphant'], zh: ['自豪', '得意', '意气风发'] },
  delighted: { en: ['delighted', 'thrilled', 'enraptured'], zh: ['惊喜', '喜出望外', '狂喜'] },
  excited: { en: ['excited', 'elated', 'ecstatic'], zh: ['兴奋', '雀跃', '欢欣鼓舞'] },
  exhilarated: { en: ['exhilarated', 'exultant', 'euphoric'], zh: ['豪迈', '豪情万丈', '势不可挡'] },
}

const NEUTRAL = 3

/** One step on every axis is still mild, two on one axis is marked, and three, or two on all, is extreme. */
function rungOf(levels: number[]): 0 | 1 | 2 {
  const distance = Math.sqrt(levels.reduce((squares, level) => squares + (level - NEUTRAL) ** 2, 0))
  return distance < 2 ? 0 : distance < 3 ? 1 : 2
}

/** A word that the person put into their preset has no ladder, and stays as it is. */
export function atStrength(cell: Record<Language, string>, levels: number[], language: Language): string {
  const rungs = Object.hasOwn(LADDERS, cell.en) ? LADDERS[cell.en]?.[language] : undefined
  return rungs?.includes(cell[language]) ? rungs[rungOf(levels)] : cell[language]
}
