//! The words of a reason, in English and in Chinese.

ai_core::phrases! {
    DOES_BECAUSE = "{} {}, because {}.", "{}{}，因为{}。";
    DOES_UNSEEN = "{} {}, and began before this brain was watched.", "{}{}，开始时这个大脑还未被观察。";
    RUNS = "runs {}", "正在执行 {}";
    AND = "{} and {}", "{}，而且{}";
    COMMA = ", ", "，";
    HOLDS = "{} holds", "“{}”成立";
    DOES_NOT_HOLD = "{} does not hold", "“{}”不成立";
    SCORES = "{} scores {}", "“{}”得分 {}";
    BRANCH_SCORES = "its branch scores {}", "所在分支得分 {}";
    IS = "{} is {}", "{} 为 {}";
    WHERE = "{} ({})", "{}（{}）";
    HAS_SUCCEEDED = "{} has succeeded", "“{}”已完成";
    HAS_FAILED = "{} has failed", "“{}”失败了";
    HAS_FIRED = "the trigger “{}” has fired", "触发了“{}”";
    HAS_HEARD = "the event “{}” was heard", "收到了事件“{}”";
    WAS_DEFERRED = "the event “{}” was kept waiting until {} ended", "事件“{}”被推迟到了“{}”结束";
    DEFERS = " The event “{}” is kept waiting until {} ends.", "事件“{}”被推迟到“{}”结束。";
    AS_OF = " (as of tick {})", "（以第 {} 步为准）";
    COMES_FIRST = "that is where the brain begins", "大脑从这里开始";
    CHOSE = "chose", "选择";
    ON_FACTS = "on", "依据";
    NOTHING = "nothing", "无";
}
