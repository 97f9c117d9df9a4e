//! The Korean of Programmers. A space in a phrase may be missing in the text.

#[rustfmt::skip]

use crate::import::constraints::fact::Network;
use super::Meaning::*;
use super::Sentence::*;
use super::{BOTH_CASES, Class as Characters, DIGITS, Hint, LOWER, Phrases, SPACE, UPPER};
use crate::inputs::Comparison::*;
use crate::inputs::forms::Direction::*;

pub(super) const PHRASES: Phrases = Phrases {
    words: &[
        (
            Particle,
            "의|을|를|로|으로|만|에|에서|도|들|인|이고|이며|며|고|이다|다|한|된|형|까지|씩",
        ),
        (
            Filler,
            "입니다|합니다|됩니다|있습니다|있다|있으며|있고|있는|되어|주어집니다|주어진다",
        ),
        (
            Filler,
            "주어지며|주어지고|주어지는|전부|둘 중 하나|만족합니다|만족한다|아라비아|총",
        ),
        (
            Filler,
            "둘 다|모두|항상|반드시|단|즉|또한|임의의|입력|입력으로|입력된|주어진|매개변수",
        ),
        (
            Filler,
            "범위|중 하나|중|전체|배열|리스트|문자열|행렬|1차원|2차원|이차원|일차원|string",
        ),
        (
            Filler,
            "담긴|담은|담고|들어있는|안의|내의|내|가집니다|가지며|갖습니다|가지고|존재합니다",
        ),
        (
            Filler,
            "순으로|상태|다음|영어|영문|의|로|으로|인|이는|나타냅니다|표현합니다",
        ),
        (
            Filler,
            "이루어집니다|기호|담겨|들어|들어온다|정수 i, j에 대해 i != j 이면",
        ),
        (
            Filler,
            "인덱스 i, j에 대해 i != j 이면|i != j 이면|라 할 때|라고 할 때|다음을|두 개의",
        ),
        (
            Filler,
            "세 개의|네 개의|둘|두|이루고 있는|되어있습니다|true 또는 false",
        ),
        (Topic, "은|는|이|가|에는"),
        (And, "와|과|또는|혹은|및|그리고|이나|나|이거나"),
        (
            Length,
            "길이|크기|개수|갯수|행의 길이|행의 개수|행의 크기|행 길이|행의 수|세로 길이",
        ),
        (
            Length,
            "원소의 개수|원소 개수|원소의 수|자릿수|로우의 길이|세로의 길이|높이",
        ),
        (
            Width,
            "열의 길이|열의 개수|열의 크기|열 길이|열의 수|가로 길이|컬럼의 길이|가로의 길이",
        ),
        (
            Item,
            "원소|요소|값|각 행|행|성분|문자|글자|단어|각 문자열|모든 문자열|모든 수|모든 숫자",
        ),
        (Item, "각 숫자|항목|칸|튜플"),
        (Sum, "합|총합|총 합"),
        (Numeric, "정수|수|실수|소수점"),
        (Signed(1), "자연수|양의 정수|양수"),
        (Signed(0), "음이 아닌 정수"),
        (
            NonEmpty,
            "빈 문자열이 아닌|빈 문자열이 아닙니다|빈 배열이 아닌|비어있지 않은",
        ),
        (Before(AtMost), "최대"),
        (Before(AtLeast), "최소"),
        (
            After(AtLeast),
            "이상|보다 크거나 같은|보다 크거나 같고|보다 크거나 같습니다",
        ),
        (
            After(AtMost),
            "이하|이내|보다 작거나 같은|보다 같거나 작은|를 넘기지 않습니다",
        ),
        (
            After(AtMost),
            "보다 작거나 같습니다|을 넘지 않습니다|를 넘지 않습니다|을 넘지 않는",
        ),
        (After(Less), "미만|보다 작은|보다 작습니다|보다 작고"),
        (After(Greater), "초과|보다 큰|보다 큽니다|보다 크고"),
        (After(Unequal), "이 아닙니다|가 아닙니다|이 아닌|가 아닌"),
        (Between, "사이"),
        (To, "부터"),
        (Class(Characters::Letters), "알파벳|영문자"),
        (Class(LOWER), "소문자|영소문자"),
        (Class(UPPER), "대문자|영대문자"),
        (
            Class(BOTH_CASES),
            "대소문자|대/소문자|영대소문자|대, 소문자",
        ),
        (Class(DIGITS), "숫자"),
        (Class(Characters::Ranges(&[('1', '9')])), "한 자리 자연수"),
        (Class(Characters::Symbols), "특수 문자"),
        (Class(SPACE), "공백|공백 문자|스페이스|띄어쓰기"),
        (
            MadeOf,
            "이루어져|이루어진|이뤄진|이뤄져|구성|구성된|만 포함|만을 포함",
        ),
        (
            MadeOf,
            "이외의 문자는 주어지지 않습니다|이외에 문자는 주어지지 않습니다",
        ),
        (
            Distinct,
            "서로 다릅니다|서로 다른|서로 다르며|모두 다릅니다|다릅니다|유일합니다",
        ),
        (
            Distinct,
            "중복 없이|중복이 없습니다|중복은 없습니다|중복…않습니다|중복…없습니다",
        ),
        (
            Distinct,
            "중복…않는|중복…않은|중복…않으며|중복…않고|중복…않는다|중복…없다|중복…없으며",
        ),
        (
            Distinct,
            "같은…중복…않습니다|동일한…중복…않습니다|같은…두 번 이상…않습니다",
        ),
        (
            Distinct,
            "같은…2개 이상…않습니다|같지 않습니다|서로 중복…않습니다",
        ),
        (
            DistinctCharacters,
            "같은 알파벳…중복…않습니다|같은 문자가…중복…않습니다",
        ),
        (
            DistinctCharacters,
            "중복된 문자는 없습니다|중복되는 문자는 없습니다",
        ),
        (
            SingleSpaced,
            "하나의 공백으로 구분|공백 하나로 구분|공백 한 개로 구분",
        ),
        (Ordered, "정렬|정렬된"),
        (
            Vague,
            "형태|형식|구조|꼴|같은 구조|같은 형태|순서로|순서대로|차례대로",
        ),
        (Every, "각|모든"),
        (Each, "각각"),
        (Sorted(Ascending), "오름차순|비내림차순|사전순"),
        (Sorted(Descending), "내림차순|비오름차순"),
        (By, "기준"),
        (Parity(0), "짝수"),
        (Parity(1), "홀수"),
        (Multiple, "배 수|단위로"),
        (Divisor, "약수"),
        (
            Same,
            "같습니다|같으며|같고|같은|동일합니다|동일하며|서로 같습니다",
        ),
        (Square, "정사각형|정사각"),
        (Rectangular, "직사각형"),
        (
            NoLeadingZero,
            "0으로 시작하지 않습니다|0으로 시작하지 않으며|0으로 시작하지 않는",
        ),
        (NoLeadingZero, "숫자 '0'으로 시작하지 않습니다"),
        (
            ExceptZero,
            "\"0\"을 제외하고|0을 제외하고|정수 0이 아니라면|0이 아니라면",
        ),
        (
            Edges(Network::Tree),
            "트리 형태|트리 구조|하나의 트리|가 나타내는 그래프는 항상 트리",
        ),
    ],
    sentences: &[
        (
            StartsConstraints,
            r"^\[?(\S+ ){0,2}(제한 ?(사항|조건)|입력 ?형식|제한)\]?\s*:?$",
        ),
        (
            EndsSection,
            r"^\[?(입출력|출력 ?형식|예[제시] ?(입|출|$)|테스트 ?케이스 ?구성|(정확성|효율성) ?테스트 ?케이스|제한 ?시간 ?안내)",
        ),
        (EndsSection, r"^(※ ?공지|출처|문제가 잘 안풀린다면)"),
        (
            SurelyExplanation,
            r"(return|리턴|반환|출력) ?(을 |를 )?(하|합|해|한|값)|배점|^정확성|^효율성",
        ),
        (Digression, r"^예를 들|^예\)|^예시|^\(?ex\b"),
        (
            SurelyExplanation,
            r"(고려하지|생각하지|신경 ?쓰지|정해져 ?있지) 않",
        ),
        (
            SurelyExplanation,
            r"^([^만]|만[^ ])*수(도| 도)? ?있(습니다|다)\.?$",
        ),
        (
            Explanation,
            r"(의미|뜻)(합니다|하며|하고|한다|입니다|하는)|나타(냅니다|내며|내고|낸다|내는)",
        ),
        (Explanation, r"표(현|시|기)(합니다|한다|됩니다|하며)"),
        (Explanation, r"수(도| ?도)? ?있(습니다|으며|다|고|음)"),
        (
            Explanation,
            r"(간주|취급|구분|구별|무시|계산|정의|사용|처리)(합니다|한다|하며|됩니다)|유의",
        ),
        (Explanation, r"주의"),
        (
            Explanation,
            r"(담긴|담은|담고|들어 ?있는|담겨|적힌|적혀|저장되어) ?.*(배열|있)",
        ),
        (
            Explanation,
            r"(증가|감소)합니다|해야 ?합니다|해 ?주세요|하세요",
        ),
        (
            Explanation,
            r"(번호|이름|점수|정보|개수|횟수|좌표|위치|시간|시각|길이|크기|값|종류|양|점|의 수) ?(입니다|이며|이다)",
        ),
        (
            Explanation,
            r"(아래와 같다|다음과 같습니다|주어진다|들어온다)\.?$",
        ),
        (
            Explanation,
            r"\bi( ?\+ ?1)? ?(번|행|인 )|[\]] ?가 .*(이면|경우)|단위는",
        ),
        (
            SurelyExplanation,
            r"(어야|해야) ?합니다\.?$|(판정|삭제|선택)합니다\.?$",
        ),
        (SurelyExplanation, r"[을를] [가-힣 ]* 수 없습니다\.?$"),
        // Prose that has no name in it, and no word that restricts, gives a rule of the game.
        (Explanation, r"^[^A-Za-z]*[가-힣]다\.?$"),
        (
            Restricts,
            r"항상|반드시|보장|적어도|최[소대] ?(\d|한|하나)|\d\S* ?(이상|이하|미만)",
        ),
        (
            Restricts,
            r"\d ?(부터|까지|사이)|유일|서로 다|중 하나|[<>]|!=",
        ),
        (
            Restricts,
            r"(없|않)(습니다|다|으며|고|음)|만 (주어|입력|존재|있|들어|나)|로만|순으로",
        ),
        (Restricts, r"형식|정렬|하나씩|한 번씩|하나 이상"),
        (
            Restricts,
            r"^[^A-Za-z]*(주어집|등장|존재|포함되|보다|같거나|이상|이하|다릅니|이루어|구성|길이는|\d개|씩)[^A-Za-z]*$",
        ),
        (
            Counts,
            r"^(\w+(에는|에서|에) )?(\S+[과와] )*\S+ (최소 |적어도 )?(하나|한 ?[개번])( 이상|씩)? (포함되어 있|존재합|등장합)",
        ),
        (Conditional, r"(이|라|하|으|다)면|경우|때"),
        (
            Promise,
            r"주어지지 않|만 (입력으로 )?주어|보장|항상 .*(존재|가능|주어)",
        ),
        (Promise, r"(경우|입력)[는은] 없"),
        (Promise, r"모든 .*(씩|만) (등장|들어 ?있)"),
        (Rule, r"증명"),
        (
            Hints(Hint::Sorted(Ascending)),
            r"정렬(된|되어)|순으로 (담|주어|들어)",
        ),
        (
            Hints(Hint::Distinct),
            r"서로 다른|중복.*(않|없)|고유|(같은|겹치는) .*(없|않)",
        ),
        (
            Hints(Hint::Once(Equal)),
            r"(한 ?번|하나|[한1] ?개)(씩|만) ?(만 )?(등장|존재|있|나타|주어)",
        ),
        (
            Hints(Hint::Once(AtLeast)),
            r"(적어도|최소) ?(하나|한 ?[개번]|1)",
        ),
        (
            Hints(Hint::Once(AtLeast)),
            r"(하나|한 ?[개번]) 이상 ?(포함|존재|등장|있)",
        ),
        (Hints(Hint::PowerOfTwo), r"2의 ?(거듭 ?제곱|지수|제곱수)"),
        (
            Hints(Hint::Edges(Network::Connected)),
            r"(경로|길)[가이] (항상 )?존재",
        ),
        (
            Hints(Hint::Edges(Network::Connected)),
            r"모든 .*(연결|이동).*(가능|있)",
        ),
        (
            Hints(Hint::Edges(Network::Connected)),
            r"연결할 수 없는 .*주어지지",
        ),
        (
            Hints(Hint::EqualLengths),
            r"(길이|크기)가 (같|동일)|같은 (길이|크기)",
        ),
        (Hints(Hint::Square), r"정사각|\bn ?[x×] ?n\b"),
        (
            Hints(Hint::Edges(Network::Simple)),
            r"그래프|간선|연결.*(두 번|중복).*않",
        ),
        (Hints(Hint::Edges(Network::Tree)), r"트리"),
    ],
};
