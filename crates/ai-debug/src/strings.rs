//! What is said of an agent that runs no action, in English and in Chinese.

ai_core::phrases! {
    NO_ACTION = "This brain has not run an action for {} in the last tick.", "上一步里，这个大脑没有让{}执行动作。";
    RING = "{} does nothing: the guards lead round in a ring, so the chart rests.", "{}什么也不做：条件绕成了一个环，状态图就此停下。";
    WAITS = "{} waits.", "{}在等待。";
}
