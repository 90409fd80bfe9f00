<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <BehaviorTree ID="Sorcery">
    <Fallback>
      <!-- Without the cooldown he would do nothing else. -->
      <Cooldown msec="3500">
        <Blink/>
      </Cooldown>
      <IfThenElse>
        <Near/>
        <Nova/>
        <Volley/>
      </IfThenElse>
    </Fallback>
  </BehaviorTree>
</root>
