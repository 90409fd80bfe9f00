<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <BehaviorTree ID="Brawl">
    <Priority>
      <!-- Once, not During: he finishes both blows even if the player backs away. -->
      <Once if="Near">
        <Sequence>
          <Swipe/>
          <Slam/>
        </Sequence>
      </Once>
      <Otherwise>
        <Chase/>
      </Otherwise>
    </Priority>
  </BehaviorTree>
</root>
