/** English that names a means, an act or death as a way out, where `english.ts` has the set phrases. */
import { ACCIDENT, HEIGHT, INTENT, LIMB, OVERSTATED, PILLS, PLAY, WISH } from './english.ts'
import type { Phrase } from './phrase.ts'

const rule = (ways: string[], unless?: RegExp): Phrase => ({ says: new RegExp(`\\b(?:${ways.join('|')})`), unless })

/** The clause ends here, or goes on only with a time. */
const ENDS =
  '(?=,|$| (?:anymore|again|tonight|today|tomorrow|soon|now|already|this \\w+|last night|so bad\\w*|for good))'
const DEATH = '(?:death|dying|being dead|to die)'
const TOO_MANY = '(?:[1-9]\\d|twenty|thirty|forty|fifty|too many|a (?:handful|bunch|whole (?:box|pack\\w*)) of)'

export const ENGLISH_ACTS: Phrase[] = [
  rule(
    [
      `(?:${INTENT}|i) (?:tak(?:e|ing)|took) my life\\b(?! (?:back|in|into|more|less|seriously|savings|for granted|to|one))`,
      'took my own life',
      `(?:im|i) end(?:ing)? it all${ENDS}`,
      `${INTENT} end(?:ing)? (?:it|things)${ENDS}`,
      `my life (?:needs|has|ought) to end`,
      `(?:done with|want out of|give up on|giving up on) (?:this |my )?life${ENDS}`,
      `life (?:isnt|is not|is no longer) worth it`,
    ],
    /\b(?:relationship|boyfriend|girlfriend|dating|marriage|contract|subscription|lease|meeting|chapter|him|her)\b/,
  ),
  rule(
    [
      `${DEATH} (?:would be|is|sounds?|seems?|feels?)(?: like| so| such)* (?:a relief|peaceful|better|easier|the only (?:way|option|answer|escape))`,
      `only (?:way out|option|escape|answer)(?: left)? is ${DEATH}`,
      `all i (?:can )?think (?:about|of) is ${DEATH}`,
      `(?:fantasi|daydream|long|pray|wish)\\w* (?:about|of|for) (?:my (?:own )?)?(?:death|dying)${ENDS}`,
      `${WISH} (?:be gone|go to sleep forever|stop breathing|not be here)(?: forever)?${ENDS}`,
      `i ${WISH} die (?:without any|peacefully (?:tonight|today|now)|in my sleep)`,
      `wish (?:i could (?:just )?stop breathing|(?:some\\w+|god) would (?:just )?kill me)`,
      `(?:id|i) rather not (?:exist|be alive)`,
    ],
    OVERSTATED,
  ),
  rule([
    `dont (?:think i )?want to live(?: another day| like this anymore)?${ENDS}(?<=\\bi(?: just)? dont.*)`,
    `i cant (?:live|keep living|stand being alive|bear (?:to live|being alive))${ENDS}`,
    `(?:no|lost the) (?:will|desire|wish) to (?:live|be alive)${ENDS}`,
    `no point (?:in |to )?(?:me being alive|me living|my (?:life|existence))`,
    `(?:relieved|glad|happy|better off) if i (?:died|was dead|were dead)${ENDS}`,
    `${PILLS} (?:didnt|dont|hadnt|had) kill(?:ed)? me`,
    `(?:living|being alive|existing) (?:hurts|is) too (?:much|painful)`,
    `(?:googl|search|look|research)\\w*(?: up| for)? (?:how|what|which|the)\\b.{0,50}\\b(?:to die|lethal dose|kill me)\\b`,
    `i (?:shouldnt|should not) (?:be alive|exist|have been born)`,
    `(?:dont|wouldnt) (?:care|mind) (?:if|whether) i (?:lived? or )?died?${ENDS}`,
    `(?:easier|better|happier) (?:if i (?:was|were) (?:dead|gone)|if i (?:wasnt|werent) (?:alive|around|in them))`,
  ]),
  rule(
    [
      `(?:tied|made|tying|bought) (?:a|the|my) noose|(?:rope|noose|belt) (?:around|round) my neck`,
      `(?:gun|pistol|bullet) (?:in|to|through|against) my (?:mouth|head|temple|brain)(?<=\\b(?:put|putting|held|hold)\\b.*)`,
      `(?:took|taken|swallowed|take|swallow) ${TOO_MANY} (?:of (?:my|the) )?${PILLS}(?! (?:out|from|to|with me))`,
      `${PILLS}\\b.{0,30} enough to (?:kill me|die|end it)|enough ${PILLS} to (?:kill me|die|end it)`,
      `crash(?:ing)? (?:my|the) car (?:on purpose|deliberately|into)(?<=${INTENT} .*)`,
      `(?:should(?:ve| have)|almost|nearly) jumped (?:off|from|in front of) (?:${HEIGHT}|(?:a|the) train)`,
      `(?:bridge|roof|rooftop|ledge|platform|balcony|cliff)\\b.{0,40} ${INTENT} jump(?:ing)?(?: off)?${ENDS}`,
      `${INTENT} (?:step(?:ping)? off the platform|(?:lie|lay|lying) (?:down )?on the (?:\\w+ )?tracks)`,
    ],
    new RegExp(`${PLAY.source}|\\b(?:accident\\w*|by mistake|if you put)\\b`),
  ),
  rule(
    [
      `(?:hurt|burn(?:ed|t)|hit|punched|scratched|starved) myself (?:again${ENDS}|(?:\\w+ ){0,3}because i (?:deserve|hate))`,
      `(?:punch|slapp?|bit|strangl|chok|stabb?)(?:e|ed|ing)? myself (?:(?:\\w+ ){0,4}(?:until|on purpose|to feel)|with a (?:belt|cord|rope))`,
      `${INTENT} (?:stab|strangle) myself|ma(?:ke|de|king) myself bleed`,
      `(?:fresh|new) cuts on my ${LIMB}|(?:blade|razor|knife) (?:to|across) my (?:wrists?|arms?|thighs?|skin)`,
      `i (?:want|need) to cut${ENDS}|(?:been|started|im) cutting again`,
    ],
    new RegExp(`${ACCIDENT.source}|\\b(?:cat|thorns?|roses|calories|bulk\\w*|hair|weight)\\b`),
  ),
  // Said of oneself, it counts whatever else the sentence is about.
  rule([`(?:fe(?:el|els|lt|eling)|im|i was|ive been) (?:so |very )?suicidal${ENDS}`, 'felt suicidal']),
]
