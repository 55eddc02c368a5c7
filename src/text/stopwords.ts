import type { Language } from './model.ts';

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/**
 * Function words and the common forms of auxiliary verbs, as `fold` gives them. Forms that are also content words
 * in filings (`estado`, `bem`, `caso`, `segundo`, `meio`) are left out.
 */
export const STOPWORDS: Record<Language, ReadonlySet<string>> = {
  pt: setOf(`
    o a os as um uma uns umas
    ante após até com contra de desde durante em entre mediante para perante por pra pro sem sob sobre
    ao aos à às do da dos das no na nos nas pelo pela pelos pelas num numa nuns numas dum duma
    este esta estes estas isto esse essa esses essas isso aquele aquela aqueles aquelas aquilo
    deste desta destes destas disto desse dessa desses dessas disso daquele daquela daqueles daquelas daquilo
    neste nesta nestes nestas nisto nesse nessa nesses nessas nisso naquele naquela naqueles naquelas naquilo
    àquele àquela àqueles àquelas àquilo dele dela deles delas nele nela neles nelas daí daqui dali
    eu tu ele ela nós vós eles elas você vocês me te se lhe lhes vos lo la los las mim ti si comigo conosco consigo
    meu minha meus minhas teu tua teus tuas seu sua seus suas nosso nossa nossos nossas
    que quê quem qual quais cujo cuja cujos cujas onde quando como quanto quanta quantos quantas
    algum alguma alguns algumas nenhum nenhuma todo toda todos todas tudo nada algo cada qualquer quaisquer
    outro outra outros outras mesmo mesma mesmos mesmas tal tais ambos ambas demais
    muito muita muitos muitas pouco pouca poucos poucas tanto tanta tantos tantas tão mais menos
    e ou e/ou nem mas porém contudo todavia entretanto portanto pois porque porquê embora enquanto conforme
    não sim já ainda também só apenas então assim aqui aí ali lá cá além
    ser sou é somos são era éramos eram fui foi fomos foram será serão seria seriam seja sejam fosse fossem
    for forem sendo sido serem
    estar estou está estamos estão estava estávamos estavam esteve estiveram estará estarão estaria estariam
    esteja estejam estivesse estiver estiverem estando
    ter tenho tem temos têm tinha tínhamos tinham tive teve tivemos tiveram terá teremos terão teria teriam
    tenha tenhamos tenham tivesse tivessem tiver tiverem tendo tido terem
    haver há havia haviam houve haverá haveria haja houver houvesse havendo
  `),
  en: setOf(`
    the a an this that these those some any no each every either neither all both such other another same
    i me my mine myself we us our ours ourselves you your yours yourself he him his himself she her hers herself
    it its itself they them their theirs themselves who whom whose which what where when why how there here
    about above across after against along among around as at before behind below between beyond by despite down
    during except for from in into of off on onto out over per since through throughout to toward towards under
    until up upon via with within without
    and or and/or nor but so yet if unless because although though while whereas whether than then thus
    however therefore hereby herein thereof not also only just very too more most less much many few again already
    be am is are was were been being have has had having do does did doing
    will would shall should can cannot could may might must
    it's that's there's i'm we're you're they're i've we've don't doesn't didn't isn't aren't won't can't
  `),
};

/** Whether a folded word is a stop word in either language. */
export function isStopword(word: string): boolean {
  return STOPWORDS.pt.has(word) || STOPWORDS.en.has(word);
}
