<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <!-- The chart has a combo too, so this is the same variable, and a stagger resets it. -->
  <BehaviorTree ID="Frenzy" combo="2">
    <Sequence>
      <Repeat num_cycles="{combo}">
        <Charge/>
      </Repeat>
      <Slam/>
      <Pant _onSuccess="combo = combo &lt; 4 ? combo + 1 : 4"/>
    </Sequence>
  </BehaviorTree>
</root>
