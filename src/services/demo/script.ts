/** The words of the demo journal. The person, and everyone they mention, are fictional. */

/** What was written, the agent's headline, its retelling, and how far the day lifted the mood. */
export type Scene = [written: string, headline: string, retold: string, lift: number]

export interface Script {
  notice: string
  /** By how well the night went, worst first. */
  mornings: (hours: number) => [string, string, string]
  runs: string[]
  scenes: Scene[]
  today: Scene
  xp: string[]
  milestone: string
  /** What the agent remembers from today's last line, and a goal of the person's own. */
  memory: { text: string; quote: string }
  goal: string
  /** A week's summary, from the retellings of its best and its hardest day. */
  week: (best: string, hardest: string) => string
  headlineWords: number
  /** A question, its two candidates and the answer; or just feedback. Then the decision and its rule. */
  oneSentence: { feedback: string; decision: string; rule: string }
  noUser: { feedback: string; decision: string; rule: string; phrase: string }
  quiet: { question: string; candidates: [string, string]; answer: string; decision: string; rule: string }
  shorter: { feedback: string; decision: string; rule: string }
  /** Feedback of today's that no decision has taken up yet. */
  wish: string
  /** The same, said in a chat. */
  relayed: string
  open: { question: string; candidates: [string, string]; quote: string }
}
