<!-- Edit this while the game runs: every guard is patched when you save. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Guard" fatigue="0" chases="0">
    <Priority>

      <Once if="SeesThief">
        <Sequence name="Pursue">
          <Spot who="{target}" _onSuccess="chases += 1"/>
          <ForceSuccess>
            <Cooldown msec="8000"> <Shout who="{target}"/> </Cooldown>
          </ForceSuccess>
          <Chase who="{target}" _post="fatigue += 30"/>
        </Sequence>
      </Once>

      <!-- Those who are near go and look. The others make sure of the loot. -->
      <OnEvent event="alarm">
        <UtilityFallback name="Respond">
          <Score of="NearAlarm">
            <Sequence name="Search">
              <RunTo to="{$alarm}"/>
              <Look seconds="3"/>
            </Sequence>
          </Score>
          <Score of="{0.5}">
            <Sequence name="Protect">
              <PickLoot at="{goal}"/>
              <WalkTo to="{goal}"/>
              <Look seconds="4"/>
            </Sequence>
          </Score>
        </UtilityFallback>
      </OnEvent>

      <Otherwise>
        <UtilityFallback name="Routine">
          <Score of="{Alarm ? 0 : fatigue / 100}">
            <Doze seconds="6" _onSuccess="fatigue := 0"/>
          </Score>
          <Score of="{0.5}">
            <Sequence name="Patrol" _onSuccess="fatigue += 20">
              <PickPost at="{goal}"/>
              <WalkTo to="{goal}"/>
              <Look seconds="2"/>
            </Sequence>
          </Score>
        </UtilityFallback>
      </Otherwise>

    </Priority>
  </BehaviorTree>

  <!-- `sisters prove guard.xml` proves these. -->
  <Rule that="never SeesThief &amp;&amp; Ran('Doze')"/>
  <Rule that="SeesThief leads to Ran('Spot') || Ran('Shout') || Ran('Chase') within 0"/>
  <Rule that="always possibly Started('PickPost')"/>
  <Rule that="never Started('Chase') &amp;&amp; Failed('Spot')"/>
</root>
