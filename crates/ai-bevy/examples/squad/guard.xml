<!-- Edit this while the game runs: every guard is patched when you save. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Guard" fatigue="0" chases="0">
    <Priority name="Guard">

      <Once if="SeesThief">
        <Sequence name="Pursue">
          <Spot name="Spot" who="{target}" _onSuccess="chases += 1"/>
          <ForceSuccess>
            <Cooldown msec="8000"> <Shout name="Shout" who="{target}"/> </Cooldown>
          </ForceSuccess>
          <Chase name="Chase" who="{target}" _post="fatigue += 30"/>
        </Sequence>
      </Once>

      <!-- Those who are near go and look. The others make sure of the loot. -->
      <OnEvent event="alarm">
        <UtilityFallback name="Respond">
          <Score of="NearAlarm">
            <Sequence name="Search">
              <RunTo name="Hurry" to="{$alarm}"/>
              <Look name="Scan" seconds="3"/>
            </Sequence>
          </Score>
          <Score of="{0.5}">
            <Sequence name="Protect">
              <PickLoot name="Pick loot" at="{goal}"/>
              <WalkTo name="Approach" to="{goal}"/>
              <Look name="Watch" seconds="4"/>
            </Sequence>
          </Score>
        </UtilityFallback>
      </OnEvent>

      <Otherwise>
        <UtilityFallback name="Routine">
          <Score of="{Alarm ? 0 : fatigue / 100}">
            <Doze name="Doze" seconds="6" _onSuccess="fatigue := 0"/>
          </Score>
          <Score of="{0.5}">
            <Sequence name="Patrol" _onSuccess="fatigue += 20">
              <PickPost name="Pick post" at="{goal}"/>
              <WalkTo name="Walk" to="{goal}"/>
              <Look name="Look" seconds="2"/>
            </Sequence>
          </Score>
        </UtilityFallback>
      </Otherwise>

    </Priority>
  </BehaviorTree>
</root>
